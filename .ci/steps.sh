# Runs named steps, and prints how long each took. The other scripts source it.

scratch=$(mktemp -d)
declare -A background

# step NAME COMMAND...: runs the command, and ends the script if it fails.
step() {
    local began=$SECONDS
    echo "=== $1"
    "${@:2}"
    printf '%5d s  %s\n' $((SECONDS - began)) "$1" | tee -a "$scratch/summary"
}

# begin NAME COMMAND...: starts a step in the background, and holds its output back.
begin() {
    step "$@" >"$scratch/$1.log" 2>&1 &
    background[$1]=$!
}

# finish NAME: waits for that step, prints its output, and ends the script if it failed.
finish() {
    local status=0
    wait "${background[$1]}" || status=$?
    cat "$scratch/$1.log"
    return "$status"
}

summarise() {
    # A step that was cut short could leave its servers running or a package half installed.
    [[ -z $(jobs -r) ]] || echo "Waiting for the steps in the background."
    wait
    printf '%5d s  in all\n' "$SECONDS" >>"$scratch/summary"
    echo "=== Times"
    cat "$scratch/summary"
    rm -r "$scratch"
}
trap summarise EXIT
