//! The wire forms of other modules' types. Spelling them out here leaves those types free to
//! change, and keeps serde out of their API.

pub mod fault {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::intcode::{Fault, FaultKind};

    #[derive(Serialize, Deserialize)]
    #[serde(remote = "FaultKind")]
    enum Kind {
        InvalidOpcode,
        InvalidMode,
        ImmediateWrite,
        NegativeAddress,
        Overflow,
        MemoryLimit,
    }

    #[derive(Serialize, Deserialize)]
    struct Wire(#[serde(with = "Kind")] FaultKind, u64, Option<u8>, i64);

    pub fn serialize<S: Serializer>(fault: &Fault, to: S) -> Result<S::Ok, S::Error> {
        Wire(fault.kind(), fault.address(), fault.operand(), fault.value()).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Fault, D::Error> {
        let Wire(kind, address, operand, value) = Wire::deserialize(from)?;
        Ok(Fault::new(kind, address, operand, value))
    }
}
