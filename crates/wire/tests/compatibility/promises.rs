//! A contract as a set of lines, each of which says one thing that a client may rely on.

use std::collections::BTreeSet;

use protox::prost_reflect::{DescriptorPool, FieldDescriptor, Kind, MethodDescriptor};

/// The promises of `old` that `new` does not make.
pub fn broken(old: &DescriptorPool, new: &DescriptorPool) -> Vec<String> {
    promises(old).difference(&promises(new)).cloned().collect()
}

/// Each definition is listed with its file, as clients import generated code by the file's name.
fn promises(contract: &DescriptorPool) -> BTreeSet<String> {
    let mut lines = BTreeSet::new();
    for service in contract.services() {
        let file = service.parent_file();
        lines.insert(format!("service {} in {}", service.full_name(), file.name()));
        lines.extend(service.methods().map(describe_rpc));
    }
    for message in contract.all_messages() {
        let file = message.parent_file();
        lines.insert(format!("message {} in {}", message.full_name(), file.name()));
        lines.extend(message.fields().map(describe_field));
    }
    for enumeration in contract.all_enums() {
        let name = enumeration.full_name();
        lines.insert(format!("enum {name} in {}", enumeration.parent_file().name()));
        for value in enumeration.values() {
            lines.insert(format!("value {name}.{} = {}", value.name(), value.number()));
        }
    }
    lines
}

fn describe_rpc(rpc: MethodDescriptor) -> String {
    let prefix = |streams| if streams { "stream " } else { "" };
    format!(
        "rpc {} takes {}{} and returns {}{}",
        rpc.full_name(),
        prefix(rpc.is_client_streaming()),
        rpc.input().full_name(),
        prefix(rpc.is_server_streaming()),
        rpc.output().full_name(),
    )
}

fn describe_field(field: FieldDescriptor) -> String {
    let type_name = match field.kind() {
        Kind::Message(message) => message.full_name().to_owned(),
        Kind::Enum(enumeration) => enumeration.full_name().to_owned(),
        scalar => format!("{scalar:?}"),
    };
    // The label `optional` shows here too, as it puts the field in a oneof of its own.
    let oneof = field.containing_oneof().map(|oneof| oneof.name().to_owned());
    format!(
        "field {} = {}: {:?} {type_name}, oneof {oneof:?}, JSON name {}",
        field.full_name(),
        field.number(),
        field.cardinality(),
        field.json_name(),
    )
}
