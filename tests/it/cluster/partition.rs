//! Three hosts on one machine, as network namespaces. It needs root, and `ip` from iproute2.

use std::process::Command;

use nix::sys::signal::Signal;
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use super::harness::{Process, SMALL_JOB, eventually, is_mid_task};
use crate::support::{Ran, assert_includes, binary};

/// Host 0 is the coordinator's. Host n is a worker's, on the link `10.0.n.0/24`.
struct Network {
    folder: TempDir,
}

fn host(number: u8) -> String {
    format!("hiptrix-{}-{number}", std::process::id())
}

fn ip(arguments: &str) {
    let ran =
        Ran::from(Command::new("ip").args(arguments.split(' ')).output().expect("ip is there"));
    assert_eq!(ran.code, Some(0), "ip {arguments}: {ran:?}");
}

impl Network {
    fn new() -> Self {
        let network = Self { folder: tempdir().unwrap() };
        let hub = host(0);
        (0..3).for_each(|number| ip(&format!("netns add {}", host(number))));
        ip(&format!("-n {hub} link set lo up"));
        for n in 1..3 {
            ip(&format!("-n {hub} link add link{n} type veth peer name link{n} netns {}", host(n)));
            for (namespace, last) in [(&hub, 1), (&host(n), 2)] {
                ip(&format!("-n {namespace} address add 10.0.{n}.{last}/24 dev link{n}"));
                ip(&format!("-n {namespace} link set link{n} up"));
            }
        }
        let names = ["127.0.0.1", "10.0.1.1", "10.0.2.1"].map(str::to_owned);
        let made = rcgen::generate_simple_self_signed(names).unwrap();
        for (name, text) in [("cert", made.cert.pem()), ("key", made.signing_key.serialize_pem())] {
            std::fs::write(network.folder.path().join(name), text).unwrap();
        }
        network
    }

    fn command(&self, number: u8, arguments: &str) -> Command {
        let address = if number == 0 { "127.0.0.1".to_owned() } else { format!("10.0.{number}.1") };
        let mut command = Command::new("ip");
        command.args(["netns", "exec", &host(number)]).arg(binary());
        command.args(arguments.split(' ')).current_dir(&self.folder);
        command.env("HIPTRIX_COORDINATOR", format!("https://{address}:7370"));
        command.envs([("HIPTRIX_TOKEN", "secret"), ("HIPTRIX_TLS_CA", "cert")]);
        command
    }

    fn start(&self, number: u8, arguments: &str) -> Process {
        let log = std::fs::File::create(self.folder.path().join(host(number))).unwrap();
        let mut command = self.command(number, arguments);
        Process(command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap())
    }

    fn run(&self, arguments: &str) -> Ran {
        self.command(0, arguments).output().unwrap().into()
    }

    fn log(&self, number: u8) -> String {
        std::fs::read_to_string(self.folder.path().join(host(number))).unwrap()
    }

    fn times_logged(&self, number: u8, words: &str) -> usize {
        self.log(number).matches(words).count()
    }

    /// The coordinator's log entries of one kind, by their fields.
    fn entries(&self, message: &str) -> Vec<Value> {
        let log = self.log(0);
        let entries = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        let fields = entries.map(|entry| entry["fields"].clone());
        fields.filter(|fields| fields["message"] == message).collect()
    }

    fn entries_about(&self, worker: &Process, message: &str) -> Vec<Value> {
        let name = format!("-{}-", worker.0.id());
        let mut entries = self.entries(message);
        entries.retain(|fields| fields["worker"].as_str().unwrap().contains(&name));
        entries
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        for number in 0..3 {
            let _ = Command::new("ip").args(["netns", "delete", &host(number)]).status();
        }
    }
}

#[test]
#[ignore = "needs root and iproute2"]
fn a_worker_that_is_cut_off_for_longer_than_its_lease_changes_nothing_and_comes_back() {
    let network = Network::new();
    let secured = "--listen 0.0.0.0:7370 --tls-cert cert --tls-key key";
    let _coordinator =
        network.start(0, &format!("coordinator -vv --log-json --state state --lease 1 {secured}"));
    eventually("the coordinator listens", || network.times_logged(0, "listening on https") > 0);
    let [cut_off, other] = [1, 2].map(|n| network.start(n, "worker -vv --threads 1"));
    let id = network.run("job submit count hip").out.trim().to_owned();
    eventually("both are at work", || (1..3).all(|n| network.times_logged(n, "task done") > 3));

    // Between tasks it has no lease to lose.
    let expiries = || network.entries_about(&cut_off, "a lease expired").len();
    let earlier = expiries();
    cut_off.freeze_when(|| is_mid_task(&network.log(1)));
    ip(&format!("-n {} link set link1 down", host(0)));
    cut_off.signal(Signal::SIGCONT);
    eventually("its lease expires", || expiries() > earlier);
    ip(&format!("-n {} link set link1 up", host(0)));

    network.run(&format!("job watch {id} --json")).json(0);
    let exact =
        json!({ "positions": "40610013", "games": "4942790053774", "solutions": "316244626688" });
    assert_includes(&network.run(&format!("job result {id} --json")).json(0), &exact, "");
    drop(other);
    let id = network.run(&format!("job submit {SMALL_JOB}")).out.trim().to_owned();
    let result = || network.run(&format!("job result {id} --json"));
    eventually("the worker that was cut off does a job alone", || result().code == Some(0));
    assert_eq!(result().json(0)["solutions"], "128");
}
