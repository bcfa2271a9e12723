//! A checkpoint on S3, which one process at a time may use.
//!
//! The lease is a last line of the checkpoint's object: `lease TERM HOLDER BEAT`. Every write is on the
//! condition that the object is as its writer last saw it, so taking the lease also stops the last
//! holder from saving. The holder rewrites the object several times in each term. Whoever sees it stay
//! the same for a whole term may take it, so no two clocks need agree.

use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use hiptrix_exec::{CHECKPOINT, Checkpoints, Error, Event, Monitor, Result};
use object_store::{PutMode, UpdateVersion};
use parking_lot::Mutex;

use super::refusal::refusal;
use super::settings::DEFAULT_TIMEOUT;
use super::{Prefix, Tagged};
use crate::lock::IN_USE;

const BEATS_PER_TERM: u32 = 5;
const LOOKS_PER_TERM: u32 = 15;
/// A write whose condition holds may still be turned down, as when an earlier try of it arrives late.
const TRIES: usize = 5;

/// It is taken by the first `replace`, so a store that is refused for its contents stays as it was.
pub(crate) struct Lease {
    prefix: Prefix,
    holder: Arc<Mutex<Holder>>,
    renewer: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

struct Holder {
    name: String,
    term: Duration,
    beat: u64,
    /// The object's ETag when it was last seen.
    tag: Option<String>,
    checkpoint: Option<Vec<u8>>,
    has_taken_it: bool,
}

/// The lease that an object ends in.
struct Claim<'a> {
    checkpoint: &'a [u8],
    term: Duration,
    holder: &'a str,
}

impl Tagged {
    fn claim(&self) -> Option<Claim<'_>> {
        let last_line = self.bytes.rsplit(|&byte| byte == b'\n').next()?;
        let mut words = str::from_utf8(last_line).ok()?.strip_prefix("lease ")?.split(' ');
        Some(Claim {
            checkpoint: self.bytes.strip_suffix(last_line)?,
            term: Duration::from_millis(words.next()?.parse().ok()?).min(DEFAULT_TIMEOUT),
            holder: words.next()?,
        })
    }

    fn checkpoint(&self) -> &[u8] {
        self.claim().map_or(&self.bytes, |claim| claim.checkpoint)
    }
}

impl Lease {
    /// Outwaits a holder that has died, and refuses the store if its holder is alive.
    pub fn wait_for(prefix: &Prefix, monitor: &Monitor) -> Result<Self> {
        let mut found = prefix.impatient().get(CHECKPOINT)?;
        if let Some(term) = found.as_ref().and_then(Tagged::claim).map(|claim| claim.term) {
            let store = prefix.location();
            monitor.tell(Event::Notice(format!(
                "waiting up to {term:?} to see whether another run still uses {store}"
            )));
            let began = Instant::now();
            while began.elapsed() < term {
                std::thread::sleep(term / LOOKS_PER_TERM);
                let earlier = std::mem::replace(&mut found, prefix.get(CHECKPOINT)?);
                match found.as_ref().and_then(Tagged::claim) {
                    None => break,
                    Some(_) if found != earlier => return Err(prefix.refused(IN_USE)),
                    Some(_) => {}
                }
            }
        }
        let term = prefix.clients.timeout.min(DEFAULT_TIMEOUT);
        let holder = Arc::new(Mutex::new(Holder {
            name: format!("{:016x}", fastrand::u64(..)),
            term,
            beat: 0,
            checkpoint: found.as_ref().map(|found| found.checkpoint().to_vec()),
            tag: found.and_then(|found| found.tag),
            has_taken_it: false,
        }));
        let (stop, stopped) = mpsc::channel();
        let (renewed, impatient) = (holder.clone(), prefix.impatient());
        let renewer = std::thread::spawn(move || renew(&renewed, &impatient, term, &stopped));
        Ok(Self { prefix: prefix.clone(), holder, renewer: Some((stop, renewer)) })
    }
}

/// Renews the lease until it is told to stop, and then gives it up. If either fails, the lease at worst
/// runs out, and the next `replace` finds that out.
fn renew(holder: &Mutex<Holder>, prefix: &Prefix, term: Duration, stopped: &mpsc::Receiver<()>) {
    while stopped.recv_timeout(term / BEATS_PER_TERM) == Err(mpsc::RecvTimeoutError::Timeout) {
        let mut holder = holder.lock();
        if holder.has_taken_it {
            let object = holder.next_object();
            let _ = holder.write(prefix, &object);
        }
    }
    let mut holder = holder.lock();
    if holder.has_taken_it {
        let object = holder.checkpoint.take().unwrap_or_default();
        let _ = holder.write(prefix, &object);
    }
}

impl Holder {
    /// The beat makes it differ from every earlier one, and so gives it a new ETag.
    fn next_object(&mut self) -> Vec<u8> {
        self.beat += 1;
        let lease = format!("lease {} {} {}", self.term.as_millis(), self.name, self.beat);
        [self.checkpoint.as_deref().unwrap_or_default(), lease.as_bytes()].concat()
    }

    /// Gives false, and writes nothing, if another process has written since.
    fn write(&mut self, prefix: &Prefix, object: &[u8]) -> Result<bool> {
        let is_conditional = prefix.clients.writes_conditionally;
        for attempt in 0..TRIES {
            if (attempt > 0 || !is_conditional) && !self.is_last_writer(prefix)? {
                return Ok(false);
            }
            let mode = match &self.tag {
                _ if !is_conditional => PutMode::Overwrite,
                Some(tag) => if_unchanged(tag),
                None => PutMode::Create,
            };
            if self.put(prefix, object, mode)? {
                return Ok(true);
            }
        }
        Err(lacks_conditional_writes(prefix, "turns down a write whose condition holds"))
    }

    /// The ETag may have changed through a write of this holder's whose reply was lost.
    fn is_last_writer(&mut self, prefix: &Prefix) -> Result<bool> {
        let found = prefix.get(CHECKPOINT)?;
        let claim = found.as_ref().and_then(Tagged::claim);
        let is_own = claim.is_some_and(|claim| claim.holder == self.name);
        let tag = found.and_then(|found| found.tag);
        if is_own {
            self.tag.clone_from(&tag);
        }
        Ok(tag == self.tag)
    }

    /// Gives false if the condition does not hold.
    fn put(&mut self, prefix: &Prefix, object: &[u8], mode: PutMode) -> Result<bool> {
        use object_store::Error::{AlreadyExists, Precondition};
        match prefix.begin_put(CHECKPOINT, object.to_vec().into(), mode)() {
            Ok(written) => {
                self.tag = written.e_tag;
                Ok(true)
            }
            Err(AlreadyExists { .. } | Precondition { .. }) => Ok(false),
            Err(cause) if refusal(&cause).is_some_and(|why| why.contains("NotImplemented")) => {
                Err(lacks_conditional_writes(prefix, "has no conditional writes"))
            }
            Err(cause) => Err(prefix.failed("write", CHECKPOINT, cause)),
        }
    }

    /// Makes two writes whose conditions are false, and which change nothing if they do go through.
    fn check_provider(&mut self, prefix: &Prefix, object: &[u8]) -> Result<()> {
        for mode in [PutMode::Create, if_unchanged("\"00000000000000000000000000000000\"")] {
            if prefix.clients.writes_conditionally && self.put(prefix, object, mode)? {
                return Err(lacks_conditional_writes(prefix, "ignores the condition of a write"));
            }
        }
        Ok(())
    }
}

fn if_unchanged(tag: &str) -> PutMode {
    PutMode::Update(UpdateVersion { e_tag: Some(tag.to_owned()), version: None })
}

fn lacks_conditional_writes(prefix: &Prefix, fault: &str) -> Error {
    prefix.refused(format!(
        "cannot be locked, as its provider {fault}: use a directory or a coordinator, or set \
         AWS_CONDITIONAL_PUT=disabled for a weaker lock that two runs can take at the same moment"
    ))
}

impl Checkpoints for Lease {
    fn place(&self) -> String {
        self.prefix.location().to_string()
    }

    fn read(&self) -> Result<Option<Vec<u8>>> {
        Ok(self.holder.lock().checkpoint.clone())
    }

    fn replace(&self, bytes: &[u8]) -> Result<()> {
        let mut holder = self.holder.lock();
        holder.checkpoint = Some(bytes.to_vec());
        let object = holder.next_object();
        match (holder.write(&self.prefix, &object)?, holder.has_taken_it) {
            (true, true) => Ok(()),
            (true, false) => {
                holder.has_taken_it = true;
                holder.check_provider(&self.prefix, &object)
            }
            (false, true) => Err(Error::TakenOver { place: self.place() }),
            (false, false) => Err(self.prefix.refused(IN_USE)),
        }
    }
}

/// The renewer gives the lease up, because this may be dropped in async code, where no call may block.
impl Drop for Lease {
    fn drop(&mut self) {
        if let Some((stop, renewer)) = self.renewer.take() {
            drop(stop);
            let _ = renewer.join();
        }
    }
}
