//! Values that JSON holds as the text that people type.

/// Implements `Serialize` and `Deserialize` through a type's `Display` and `FromStr`.
#[macro_export]
macro_rules! serde_as_text {
    ($type:ty) => {
        impl $crate::serde::Serialize for $type {
            fn serialize<S: $crate::serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        impl<'de> $crate::serde::Deserialize<'de> for $type {
            fn deserialize<D: $crate::serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let text: String = $crate::serde::Deserialize::deserialize(from)?;
                text.parse().map_err($crate::serde::de::Error::custom)
            }
        }
    };
}

serde_as_text!(crate::Cell);
serde_as_text!(crate::Size);

/// The text is none of an enum's names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {plural} are {}", .names.join(", "))]
pub struct UnknownName {
    pub plural: &'static str,
    pub names: Vec<String>,
}

/// Reads an enum that has `Display` and `ALL` by its name, in any case. An error lists the `$plural`.
#[macro_export]
macro_rules! read_by_name {
    ($type:ty, $plural:literal) => {
        impl std::str::FromStr for $type {
            type Err = $crate::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let names = Vec::from_iter(Self::ALL.iter().map(Self::to_string));
                let found = names.iter().position(|name| name.eq_ignore_ascii_case(text.trim()));
                found.map(|index| Self::ALL[index]).ok_or(Self::Err { plural: $plural, names })
            }
        }

        $crate::serde_as_text!($type);
    };
}
