//! An S3 server: SeaweedFS, whose `weed` must be on the path.

use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use super::process::{Process, eventually};

const KEYS: &str = r#"{"identities": [{"name": "test", "actions": ["Admin", "Read", "Write", "List"],
    "credentials": [{"accessKey": "test", "secretKey": "test-secret"}]}]}"#;

/// SeaweedFS on loopback, with a bucket named `test`.
pub struct S3 {
    server: Option<Process>,
    directory: TempDir,
    /// For the master, volume, filer and S3 servers: HTTP, then gRPC.
    ports: [u16; 8],
    filer: ureq::Agent,
}

impl S3 {
    pub fn start() -> Self {
        let ports = [(); 8]
            .map(|()| TcpListener::bind("127.0.0.1:0").unwrap())
            .map(|listener| listener.local_addr().unwrap().port());
        let filer = ureq::Agent::config_builder().proxy(None).build().into();
        let mut s3 = Self { server: None, directory: tempfile::tempdir().unwrap(), ports, filer };
        std::fs::write(s3.directory.path().join("keys.json"), KEYS).unwrap();
        s3.restart();
        eventually("the bucket is made", || s3.filer.post(s3.url_of("")).send_empty().is_ok());
        s3
    }

    pub fn port(&self) -> u16 {
        self.ports[6]
    }

    pub fn restart(&mut self) {
        self.server = None;
        let mut weed = Command::new("weed");
        weed.args("server -dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -master.peers=none".split(' '));
        weed.args("-master.volumeSizeLimitMB=1000 -volume.max=40 -s3 -s3.config=keys.json -s3.port.iceberg=0".split(' '));
        for (server, ports) in ["master", "volume", "filer", "s3"].iter().zip(self.ports.chunks(2))
        {
            weed.args([
                format!("-{server}.port={}", ports[0]),
                format!("-{server}.port.grpc={}", ports[1]),
            ]);
        }
        weed.current_dir(self.directory.path()).stdout(Stdio::null()).stderr(Stdio::null());
        self.server = Some(Process(weed.spawn().expect("weed is on the path")));
        eventually("S3 listens", || TcpStream::connect(("127.0.0.1", self.port())).is_ok());
    }

    /// Makes an empty object in the bucket.
    pub fn put(&self, path: &str) {
        self.filer.put(self.url_of(path)).send("").unwrap();
    }

    /// The names of the first few objects and folders in a folder of the bucket.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let request = self.filer.get(self.url_of(&format!("{folder}/")));
        let listing: Value = match request.header("Accept", "application/json").call() {
            Err(ureq::Error::StatusCode(404)) => return Vec::new(),
            reply => serde_json::from_reader(reply.unwrap().into_body().into_reader()).unwrap(),
        };
        let paths =
            listing["Entries"].as_array().into_iter().flatten().map(|entry| &entry["FullPath"]);
        paths.map(|path| path.as_str().unwrap().rsplit('/').next().unwrap().to_owned()).collect()
    }

    fn url_of(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}/buckets/test/{path}", self.ports[4])
    }

    pub fn environment(&self) -> Vec<(&'static str, String)> {
        let fixed = [
            ("AWS_ACCESS_KEY_ID", "test"),
            ("AWS_SECRET_ACCESS_KEY", "test-secret"),
            ("AWS_REGION", "us-east-1"),
        ];
        let endpoint = ("AWS_ENDPOINT", format!("http://127.0.0.1:{}", self.port()));
        let state = ("XDG_STATE_HOME", self.directory.path().display().to_string());
        fixed
            .map(|(name, value)| (name, value.to_owned()))
            .into_iter()
            .chain([endpoint, state])
            .collect()
    }
}
