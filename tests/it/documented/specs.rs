//! Job specs, submitted over gRPC as another program would. Ledgers store specs in this form, so
//! each of these must also keep its meaning for an old ledger to open.
//!
//! A request has the `kind` and the `parameters`. The answer has the job's `result`, or the name of
//! the status code with which a call was `refused`.

use hiptrix_cluster::TOKEN_FILE;
use hiptrix_wire::jobs_client::JobsClient;
use hiptrix_wire::{JobRequest, JobSpec, SubmitRequest};
use serde_json::{Value, json};
use tonic::service::Interceptor;
use tonic::service::interceptor::InterceptedService;
use tonic::transport::Channel;
use tonic::{Request, Status};

use super::recording::{json_or_text, replay};
use super::service::{Service, worker};

async fn run_job(
    client: &mut JobsClient<InterceptedService<Channel, impl Interceptor>>,
    spec: JobSpec,
) -> Result<Value, Status> {
    let submission = SubmitRequest { spec: Some(spec), ..SubmitRequest::default() };
    let job = JobRequest { id: client.submit(submission).await?.into_inner().id };

    // This stream ends when the job does.
    let mut changes = client.watch(job.clone()).await?.into_inner();
    while changes.message().await?.is_some() {}

    let mut pieces = client.get_result(job).await?.into_inner();
    let mut result = String::new();
    while let Some(piece) = pieces.message().await? {
        result += &piece.json;
    }
    Ok(json_or_text(result.as_bytes()))
}

#[test]
fn every_parameter_of_a_spec_means_what_is_documented() {
    let folder = tempfile::tempdir().unwrap();
    let coordinator = Service::coordinator(folder.path());
    let _worker = worker(&coordinator, folder.path());
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let channel = Channel::from_shared(coordinator.url.clone()).unwrap();
    let token = std::fs::read_to_string(folder.path().join("state").join(TOKEN_FILE)).unwrap();
    let with_token = |mut request: Request<()>| {
        let bearer = format!("Bearer {}", token.trim()).parse().unwrap();
        request.metadata_mut().insert("authorization", bearer);
        Ok(request)
    };
    let channel = runtime.block_on(channel.connect()).unwrap();
    let mut client = JobsClient::with_interceptor(channel, with_token);
    replay("specs.jsonl", |request| {
        let spec = JobSpec {
            kind: request["kind"].as_str().unwrap().to_owned(),
            parameters: serde_json::from_value(request["parameters"].clone()).unwrap(),
        };
        match runtime.block_on(run_job(&mut client, spec)) {
            Ok(result) => json!({ "result": result }),
            Err(status) => json!({ "refused": format!("{:?}", status.code()) }),
        }
    });
}
