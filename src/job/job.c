#include "job/job.h"

/* Member by member, since zeroing the texts of the problem and the warnings would be slow. */
void job_start(struct job *job, struct account *account) {
    job->body = (struct body){.bytes.account = account};
    job->query = (struct query){0};
    job->is_batch = job->is_read = false;
    job->problem.code = PROBLEM_NONE;
    job->response = (struct buffer){.account = account};
    job->tally = (struct tally){0};
    job->unknown_names = (struct buffer){.account = account};
    job->input = (struct input){
        .body = &job->body, .query = &job->query, .unknown_names = &job->unknown_names};
    job->question.id.kind = ID_NONE;
    job->question.line = NOWHERE;
}

void job_free(struct job *job) {
    input_free(&job->input);
    buffer_free(&job->body.bytes);
    buffer_free(&job->response);
    buffer_free(&job->unknown_names);
}
