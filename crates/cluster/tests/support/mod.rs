//! A job that does nothing but what its parameters say, to try the cluster without a game.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use hiptrix_cluster::coordinator::{Coordinator, Security, Settings};
use hiptrix_cluster::ledger::Policy;
use hiptrix_cluster::{Address, Token};
use hiptrix_exec::{
    AnyJob, Capacity, Catalog, Context, Error, Fallback, Needs, Outlook, Result, Share, Spec,
    Stage, StageOffer,
};
use tokio::sync::Notify;

pub struct Toys {
    pub version: &'static str,
    pub gate: Arc<Gate>,
}

impl Toys {
    /// Starts a coordinator of toys in this process. Its token is "secret".
    pub async fn serve(self, state: &Path, lease: Duration) -> Address {
        let settings = Settings {
            listen: "127.0.0.1:0".parse().unwrap(),
            state: state.into(),
            store: None,
            policy: Policy { lease_milliseconds: lease.as_millis() as i64, ..Policy::default() },
            token: Some(Token::new("secret").unwrap()),
            security: Security::Plain,
        };
        let coordinator = Coordinator::start(settings, Arc::new(self)).await.unwrap();
        let address = coordinator.address();
        tokio::spawn(coordinator.serve());
        address
    }
}

/// Holds the tasks of a job with the parameter "gated", so that a test decides when they end.
#[derive(Default)]
pub struct Gate {
    pub reached: Notify,
    is_open: AtomicBool,
}

impl Gate {
    pub fn open(&self) {
        self.is_open.store(true, Relaxed);
    }

    fn pass(&self, stop: &AtomicBool) -> Result<()> {
        self.reached.notify_one();
        // A task is told to stop by a flag, which can only be polled.
        while !self.is_open.load(Relaxed) {
            if stop.load(Relaxed) {
                return Err(Error::Stopped);
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        Ok(())
    }
}

/// The state is the number of stages done, padded with spaces.
struct Toy {
    spec: Spec,
    gate: Arc<Gate>,
}

pub fn toy(parameters: &[(&str, usize)]) -> Spec {
    Spec {
        kind: "toy".into(),
        parameters: parameters
            .iter()
            .map(|(name, value)| (name.to_string(), value.to_string()))
            .collect(),
    }
}

impl Catalog for Toys {
    fn compatibility(&self) -> String {
        self.version.to_owned()
    }

    fn open(&self, spec: &Spec) -> Result<Box<dyn AnyJob>, String> {
        Ok(Box::new(Toy { spec: spec.clone(), gate: self.gate.clone() }))
    }
}

impl Toy {
    fn get(&self, name: &str) -> usize {
        self.spec.parameters.get(name).map_or(0, |value| value.parse().unwrap())
    }
}

impl AnyJob for Toy {
    fn needs(&self) -> Needs {
        Needs::default()
    }

    fn identity(&self) -> String {
        "toy".to_owned()
    }

    fn begin(&self) -> Result<String> {
        Ok(format!("0{}", " ".repeat(self.get("plan bytes"))))
    }

    fn fit(&self, state: &str, _: Capacity) -> Result<(String, Fallback)> {
        Ok((state.to_owned(), Fallback::Keep))
    }

    fn stage(&self, state: &str, _: Capacity) -> Result<Option<StageOffer>> {
        let stage = Stage {
            label: "toy".into(),
            tasks: self.get("tasks").max(1),
            work: 0,
            unit: String::new(),
        };
        let done = state.trim().parse::<u64>().unwrap();
        let stages = self.get("stages").max(1) as u64;
        assert_eq!(self.get("panics in planning"), 0, "as asked");
        let outlook = Outlook::of_units(done..done + 1, stages);
        Ok((done < stages).then_some(StageOffer { stage, outlook, task_memory: 0 }))
    }

    fn execute(&self, _: &str, _: Share, context: &mut Context) -> Result<String> {
        assert_eq!(self.get("panics"), 0, "as asked");
        if self.get("gated") > 0 {
            self.gate.pass(context.stop)?;
        }
        match self.get("error bytes") {
            0 => Ok(String::new()),
            bytes => Err(Error::io("go on", std::io::Error::other("é".repeat(bytes / 2)))),
        }
    }

    fn advance(&self, state: &str, _: &[String]) -> Result<String> {
        Ok((state.trim().parse::<usize>().unwrap() + 1).to_string())
    }

    fn needed_objects(&self, _: &str) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    fn finish(&self, _: &str, _: &mut Context) -> Result<String> {
        Ok("é".repeat(self.get("result bytes") / 2))
    }
}
