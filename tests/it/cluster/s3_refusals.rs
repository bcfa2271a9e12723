//! Answers of S3 that will never change.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use super::harness::SMALL_JOB;
use crate::support::{Ran, command};

/// A status, and a body.
type Answer = (u16, String);

fn error(status: u16, code: &str) -> Answer {
    (status, format!("<Error><Code>{code}</Code></Error>"))
}

fn serve(stream: &TcpStream, answer: &dyn Fn(&str) -> Answer) -> std::io::Result<()> {
    let mut reader = BufReader::new(stream);
    let mut head = String::new();
    while reader.read_line(&mut head)? > "\r\n".len() {}
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    reader.read_exact(&mut vec![0; length.unwrap_or(0)])?;
    let (status, body) = answer(&head);
    let headers = format!("ETag: \"1\"\r\nConnection: close\r\nContent-Length: {}", body.len());
    write!(reader.get_mut(), "HTTP/1.1 {status} Answer\r\n{headers}\r\n\r\n{body}")
}

/// Runs a command whose store is on a server that gives these answers to each request's head.
fn against(arguments: &str, answer: impl Fn(&str) -> Answer + Send + 'static) -> Ran {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let endpoint = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        listener.incoming().flatten().for_each(|stream| drop(serve(&stream, &answer)));
    });
    let folder = tempfile::tempdir().unwrap();
    let mut command = command(&format!("{arguments} --store s3://typo/count"));
    command.envs([("AWS_ACCESS_KEY_ID", "test"), ("AWS_SECRET_ACCESS_KEY", "test")]);
    command.env("AWS_ENDPOINT", endpoint).current_dir(&folder).output().unwrap().into()
}

/// An empty bucket that answers so to a write.
fn empty_bucket(head: &str, to_a_write: Answer) -> Answer {
    match head {
        _ if head.starts_with("PUT") => to_a_write,
        _ if head.contains("list-type") => (200, "<ListBucketResult></ListBucketResult>".into()),
        _ => error(404, "NoSuchKey"),
    }
}

#[test]
fn a_mistyped_bucket_or_a_wrong_key_or_region_is_refused_at_the_first_answer() {
    let with_workers = format!("{SMALL_JOB} --workers 1");
    for arguments in [SMALL_JOB, &with_workers, "coordinator --state state --listen 127.0.0.1:0"] {
        for (status, code, cause) in [
            (404, "NoSuchBucket", "there is no such bucket"),
            (403, "InvalidAccessKeyId", "check AWS_ACCESS_KEY_ID"),
            (400, "AuthorizationHeaderMalformed", "check AWS_REGION"),
            (301, "PermanentRedirect", "check AWS_REGION"),
            (400, "ExpiredToken", "the keys have expired"),
        ] {
            let requests = Arc::new(AtomicUsize::new(0));
            let counter = requests.clone();
            let ran = against(arguments, move |_| {
                counter.fetch_add(1, SeqCst);
                error(status, code)
            });
            ran.assert_error(2, cause);
            assert_eq!(requests.load(SeqCst), 1, "{ran:?}");
        }
    }
}

#[test]
fn a_failure_that_may_pass_is_tried_again() {
    for (status, code) in [(400, "RequestTimeout"), (503, "SlowDown")] {
        let requests = AtomicUsize::new(0);
        let ran = against(SMALL_JOB, move |_| match requests.fetch_add(1, SeqCst) {
            0 => error(status, code),
            _ => error(404, "NoSuchBucket"),
        });
        ran.assert_error(2, "there is no such bucket");
    }
}

#[test]
fn a_provider_that_ignores_or_lacks_conditional_writes_is_refused() {
    against(SMALL_JOB, |head| empty_bucket(head, (200, String::new())))
        .assert_error(2, "ignores the condition of a write");
    against(SMALL_JOB, |head| empty_bucket(head, error(501, "NotImplemented")))
        .assert_error(2, "has no conditional writes");
}
