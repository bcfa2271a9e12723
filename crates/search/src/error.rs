/// Why a count has no exact result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CountError {
    #[error("a count outgrew 128 bits")]
    Overflow,
    #[error("the chance is too small for nine of its digits to be certain")]
    ChanceTooSmall,
    #[error(
        "the forward sweep counted {forward} solutions but the {second_sweep} {second}; \
         this is a bug or a hardware fault, and neither number can be trusted"
    )]
    SweepsDisagree { forward: u128, second_sweep: &'static str, second: u128 },
}

impl From<CountError> for hiptrix_exec::Error {
    fn from(cause: CountError) -> Self {
        Self::Untrustworthy(Box::new(cause))
    }
}
