use std::fs;
use std::path::Path;

use prost::Message;

#[test]
fn the_generated_code_is_current() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = ["hiptrix/v1/jobs.proto", "hiptrix/v1/workers.proto"];
    let descriptors = protox::compile(files, [root.join("../../proto")]).unwrap();
    let fresh = tempfile::tempdir().unwrap();
    fs::write(fresh.path().join("descriptors.bin"), descriptors.encode_to_vec()).unwrap();
    let generator = tonic_prost_build::configure()
        .btree_map(".")
        .use_arc_self(true)
        // `hiptrix job workers --json` prints this message as it is.
        .type_attribute("WorkerStatus", "#[derive(serde::Serialize)]")
        .out_dir(fresh.path());
    generator.compile_fds(descriptors).unwrap();

    for name in ["descriptors.bin", "hiptrix.v1.rs"] {
        let fresh = fresh.path().join(name);
        let committed = root.join("src/generated").join(name);
        if std::env::var_os("UPDATE_WIRE").is_some() {
            fs::copy(&fresh, &committed).unwrap();
        }
        assert!(
            fs::read(fresh).unwrap() == fs::read(committed).unwrap(),
            "{name} is stale: see src/lib.rs"
        );
    }
}
