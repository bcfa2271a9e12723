use hiptrix_exec::Spec;

/// Gives the arguments of the command that would run a job.
pub fn words(spec: &Spec) -> Vec<String> {
    let mut flags = spec.parameters.clone();
    let mut words = vec![spec.kind.clone()];
    words.extend(["game", "position"].into_iter().filter_map(|name| flags.remove(name)));
    for (name, value) in flags.into_iter().filter(|(_, value)| value != "false") {
        words.push(format!("--{name}"));
        words.extend((value != "true").then_some(value));
    }
    words
}

/// Words a job as the command that would run it.
pub fn describe(spec: &Spec) -> String {
    // A position may be drawn on several lines, and a list gives each job only one.
    words(spec).join(" ").replace(char::is_control, " ")
}
