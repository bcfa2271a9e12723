//! The names of ids, machines and the objects that hold the plans of stages.

pub(crate) fn random() -> String {
    format!("{:012x}", fastrand::u64(..1 << 48))
}

/// Whether [`random`] may have given this.
pub(crate) fn is_id(name: &str) -> bool {
    name.len() == 12 && name.bytes().all(|byte| byte.is_ascii_hexdigit())
}

pub(crate) fn plan(stage: u64) -> String {
    format!("s{stage}plan")
}

pub(crate) fn machine() -> String {
    gethostname::gethostname().to_string_lossy().into_owned()
}
