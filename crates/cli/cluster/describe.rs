use hiptrix_exec::Spec;

/// Words a job as the command that would run it.
pub fn describe(spec: &Spec) -> String {
    let mut flags = spec.parameters.clone();
    let mut words = vec![spec.kind.clone()];
    words.extend(["game", "position"].into_iter().filter_map(|name| flags.remove(name)));
    words.extend(flags.into_iter().filter(|(_, value)| value != "false").map(|(name, value)| {
        match value.as_str() {
            "true" => format!("--{name}"),
            _ => format!("--{name} {value}"),
        }
    }));
    // Another client wrote this, so it must not be able to steer the terminal.
    words.join(" ").replace(char::is_control, " ")
}
