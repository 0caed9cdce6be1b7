# The tests of the image and the deployment files.
deploy_work = $(BUILD)/test-deploy

.PHONY: test-engine test-deploy deploy-packages

test-engine: ## try the image, a memory limit and roll-outs on your Docker engine; not part of CI
	@tests/docker/run.sh

# DEPLOY_TESTS=nginx runs one file of tests/deploy.
DEPLOY_TESTS ?= image manifests metrics rollout haproxy nginx

test-deploy: deploy-packages ## try the image, Compose, HAProxy, nginx and Kubernetes; needs root and micromamba
	@$(MAKE) --no-print-directory $(node_tools) $(BUILD)/min-hp $(deploy_work)/tools/ready \
		$(deploy_work)/proxies/ready \
		$(if $(filter image,$(DEPLOY_TESTS)),$(deploy_work)/image/image.json)
	@BINARY=$(abspath $(BUILD)/min-hp) tests/deploy/run.sh $(abspath $(deploy_work)) $(DEPLOY_TESTS)

deploy-packages:
	@tests/deploy/install.sh $(packages) $(chromium)

$(deploy_work)/tools/ready: tests/make/deploy.mk
	rm -rf $(@D)
	micromamba create -q -y -r $(abspath $(deploy_work)/mamba) -p $(abspath $(@D)) \
		--override-channels -c conda-forge docker-compose etcd kubernetes-server kubernetes-client syft
	@rm -rf $(deploy_work)/mamba
	@touch $@

$(deploy_work)/proxies/ready:
	tests/platforms/unpack.sh $(@D) trixie "$$(dpkg --print-architecture)" haproxy,nginx
	@touch $@

# The program is a prerequisite because it changes whenever a source does.
$(deploy_work)/image/image.json: $(BUILD)/debian13.tar $(BUILD)/min-hp Dockerfile .dockerignore \
		Makefile tests/deploy/build-image.sh
	tests/deploy/build-image.sh $< $(@D)
