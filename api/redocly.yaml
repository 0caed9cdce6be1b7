extends:
  - recommended-strict
rules:
  # The project has not chosen a licence.
  info-license: off
  info-license-strict: off
  # No listed path can get NotFound, but clients need its shape.
  no-unused-components: off
  no-invalid-media-type-examples:
    severity: error
    allowAdditionalProperties: true
