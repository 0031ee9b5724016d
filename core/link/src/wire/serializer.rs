//! Writes as much of postcard's format as the messages use.
//!
//! postcard reads them, but its own writer indexes a buffer for each varint, and the compiler
//! cannot rule out a panic there. The messages' tests check that both write the same bytes.

use core::{fmt, iter, slice};

use serde::ser::{self, Impossible, Serialize};

use super::packing::{next_byte, zigzag};

/// Returns how many bytes the message took, unless it needs more.
pub fn to_slice(message: &impl Serialize, bytes: &mut [u8]) -> Option<usize> {
    let capacity = bytes.len();
    let mut writer = Writer(bytes.iter_mut());
    message.serialize(&mut writer).ok()?;
    Some(capacity - writer.0.len())
}

struct Writer<'a>(slice::IterMut<'a, u8>);

type Outcome<T = ()> = Result<T, fmt::Error>;

impl Writer<'_> {
    fn byte(&mut self, byte: u8) -> Outcome {
        self.0.next().map(|place| *place = byte).ok_or(fmt::Error)
    }

    fn varint(&mut self, value: u64) -> Outcome {
        let mut rest = Some(value);
        iter::from_fn(|| next_byte(&mut rest)).try_for_each(|byte| self.byte(byte))
    }
}

/// `name(parameters) -> Ok = body;` for each of the serializer's methods.
macro_rules! methods {
    ($($name:ident($writer:ident $(, $parameter:tt: $kind:ty)*) -> $ok:ty = $body:expr;)*) => {$(
        fn $name(self $(, $parameter: $kind)*) -> Outcome<$ok> {
            let $writer = self;
            $body
        }
    )*};
}

/// Refuses the forms that no message has.
macro_rules! unused {
    ($($name:ident($($kind:ty),*) $(-> $ok:ty)?,)*) => {$(
        fn $name(self $(, _: $kind)*) -> Outcome<$($ok)?> {
            Err(fmt::Error)
        }
    )*};
}

type Name = &'static str;
type Unused = Impossible<(), fmt::Error>;

impl ser::Serializer for &mut Writer<'_> {
    type Ok = ();
    type Error = fmt::Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;
    type SerializeTupleVariant = Unused;
    type SerializeMap = Unused;

    methods! {
        serialize_bool(to, value: bool) -> () = to.byte(value.into());
        serialize_u8(to, value: u8) -> () = to.byte(value);
        serialize_u16(to, value: u16) -> () = to.varint(value.into());
        serialize_u32(to, value: u32) -> () = to.varint(value.into());
        serialize_u64(to, value: u64) -> () = to.varint(value);
        serialize_i64(to, value: i64) -> () = to.varint(zigzag(value));
        serialize_str(to, text: &str) -> () = text.as_bytes().serialize(to);
        serialize_none(to) -> () = to.byte(0);
        serialize_seq(to, length: Option<usize>) -> Self =
            to.varint(length.ok_or(fmt::Error)? as u64).and(Ok(to));
        serialize_tuple(to, _: usize) -> Self = Ok(to);
        serialize_tuple_struct(to, _: Name, _: usize) -> Self = Ok(to);
        serialize_struct(to, _: Name, _: usize) -> Self = Ok(to);
        serialize_unit_variant(to, _: Name, index: u32, _: Name) -> () = to.varint(index.into());
        serialize_struct_variant(to, _: Name, index: u32, _: Name, _: usize) -> Self =
            to.varint(index.into()).and(Ok(to));
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        self.byte(1).and_then(|()| value.serialize(self))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Outcome {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        index: u32,
        _: Name,
        value: &T,
    ) -> Outcome {
        self.varint(index.into()).and_then(|()| value.serialize(self))
    }

    fn collect_str<T: fmt::Display + ?Sized>(self, _: &T) -> Outcome {
        Err(fmt::Error)
    }

    unused! {
        serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_f32(f32),
        serialize_f64(f64), serialize_char(char), serialize_bytes(&[u8]), serialize_unit(),
        serialize_unit_struct(Name), serialize_map(Option<usize>) -> Unused,
        serialize_tuple_variant(Name, u32, Name, usize) -> Unused,
    }
}

/// The parts of a sequence or a structure follow each other, with no names and no end mark.
macro_rules! concatenate {
    ($($compound:ident::$method:ident($($name:ty)?)),* $(,)?) => {$(
        impl ser::$compound for &mut Writer<'_> {
            type Ok = ();
            type Error = fmt::Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? part: &T) -> Outcome {
                part.serialize(&mut **self)
            }

            fn end(self) -> Outcome {
                Ok(())
            }
        }
    )*};
}

concatenate! {
    SerializeSeq::serialize_element(),
    SerializeTuple::serialize_element(),
    SerializeTupleStruct::serialize_field(),
    SerializeStruct::serialize_field(Name),
    SerializeStructVariant::serialize_field(Name),
}
