//! A request to the driver, and its JSON.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{intcode::inputs::Input, text::Failure};

const MAX_NAME_BYTES: usize = 256;
/// An error may quote a value, which may be as long as the request.
const LONGEST_ERROR: usize = 300;

/// `docs/drive.md` describes each field.
pub struct Request {
    pub machine: Option<String>,
    pub from: Option<String>,
    pub set: Vec<(u64, i64)>,
    /// `input`, and then `text`.
    pub inputs: Vec<i64>,
    pub max_steps: Option<u64>,
    pub peek: Vec<u64>,
    pub drop: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    machine: Option<Name>,
    from: Option<Name>,
    set: Option<BTreeMap<i64, i64>>,
    input: Option<Vec<i64>>,
    text: Option<String>,
    max_steps: Option<u64>,
    peek: Option<Vec<i64>>,
    drop: Option<bool>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string or a whole number as a machine's name")]
enum Name {
    Text(String),
    Number(i64),
}

impl Request {
    pub fn parse(json: &[u8]) -> Result<Self, Failure> {
        if !json.trim_ascii_start().starts_with(b"{") {
            let help = r#"a request is one line, such as {"machine": "a", "input": [1]}"#;
            return Err(Failure::bad_input("expected a JSON object").with_help(help));
        }
        let fields: Fields = serde_json::from_slice(json.trim_ascii_end()).map_err(|error| {
            let cause = error.to_string().replace("line 1 ", "").replace("i64", "a 64-bit integer");
            Failure::bad_input(&cause[..cause.floor_char_boundary(LONGEST_ERROR)])
        })?;
        let set = fields.set.into_iter().flatten().map(|(at, value)| Ok((address(at)?, value)));
        let mut inputs = fields.input.unwrap_or_default();
        inputs.extend(Input::Text(fields.text.unwrap_or_default().into()).into_values()?);
        Ok(Self {
            machine: fields.machine.map(Name::checked).transpose()?,
            from: fields.from.map(Name::checked).transpose()?,
            set: set.collect::<Result<_, Failure>>()?,
            inputs,
            max_steps: fields.max_steps,
            peek: fields.peek.into_iter().flatten().map(address).collect::<Result<_, _>>()?,
            drop: fields.drop.unwrap_or(false),
        })
    }
}

impl Name {
    fn checked(self) -> Result<String, Failure> {
        match self {
            Self::Text(name) if name.len() > MAX_NAME_BYTES => {
                let message = format!("a name is longer than the limit of {MAX_NAME_BYTES} bytes");
                Err(Failure::too_large(message))
            }
            Self::Text(name) => Ok(name),
            Self::Number(number) => Ok(number.to_string()),
        }
    }
}

fn address(number: i64) -> Result<u64, Failure> {
    let negative = |_| Failure::bad_input(format!("expected an address, found {number}"));
    number.try_into().map_err(negative)
}
