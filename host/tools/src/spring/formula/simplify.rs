//! From a truth table to a short formula, by disjoint-support decomposition.
//!
//! A function that is the AND, OR or XOR of two parts with no sensor in common is split into
//! them, which finds the best form of any formula that need mention each sensor only once. What
//! will not split is written as a sum of products, of the function or of its negation, with the
//! commonest sensors factored out. The result is short, but not proven shortest.
//!
//! `A & D | B & D` is the AND of a part in A and B and a part in D, and so becomes `(A | B) & D`.

use day21_core::spring::{Mode, Sensor};

use super::{
    expression::{Expression, Operator},
    table::Table,
};

/// A sensor, and whether it must see ground.
type Literal = (Sensor, bool);
type Product = Vec<Literal>;

/// A short formula for this function, which [`parse`](super::parse()) accepts.
pub fn simplify(function: Table) -> String {
    expression(function).to_string()
}

fn expression(function: Table) -> Expression {
    split(function).unwrap_or_else(|| {
        let (plain, negated) = (factor(cover(function)), !factor(cover(!function)));
        if negated.sensors().len() < plain.sensors().len() { negated } else { plain }
    })
}

fn split(function: Table) -> Option<Expression> {
    let sensors = function.sensors();
    match sensors[..] {
        [] => return Some(Expression::Constant(function == Table::ALL)),
        [only] => return Some(Expression::Literal(only, function == Table::sensor(only))),
        _ => {}
    }
    (1..1_u16 << (sensors.len() - 1)).find_map(|choice| {
        let sides = [choice, !choice].map(|side| {
            let chosen = sensors.iter().enumerate().filter(|(n, _)| side >> n & 1 == 1);
            chosen.map(|(_, &sensor)| sensor).collect::<Vec<_>>()
        });
        let without = |remove: fn(Table, Table) -> Table| {
            sides.each_ref().map(|side| {
                side.iter().fold(function, |part, &sensor| {
                    remove(given(part, (sensor, false)), given(part, (sensor, true)))
                })
            })
        };
        let (operator, left, right) = if let [left, right] = without(|hole, ground| hole | ground)
            && left & right == function
        {
            (Operator::And, left, right)
        } else if let [left, right] = without(|hole, ground| hole & ground)
            && left | right == function
        {
            (Operator::Or, left, right)
        } else {
            let [left, _] = without(|hole, _| hole);
            let right = function ^ left;
            (right.sensors() == sides[0]).then_some((Operator::Xor, left, right))?
        };
        Some(expression(left).join(operator, expression(right)))
    })
}

/// Products whose sum is the function, with no product or literal to spare.
fn cover(function: Table) -> Vec<Product> {
    let mut products = Vec::new();
    let mut uncovered = function;
    while let Some(row) = (0..512).find(|&row| uncovered.contains(row)) {
        let mut product: Product =
            Mode::Run.sensors().map(|sensor| (sensor, row >> sensor.index() & 1 == 1)).collect();
        drop_spare(&mut product, |rest| all_of(rest).is_within(function));
        uncovered = uncovered & !all_of(&product);
        products.push(product);
    }
    drop_spare(&mut products, |rest| any_of(rest) == function);
    products
}

fn drop_spare<T>(items: &mut Vec<T>, is_enough: impl Fn(&[T]) -> bool) {
    for index in (0..items.len()).rev() {
        let item = items.remove(index);
        if !is_enough(items) {
            items.insert(index, item);
        }
    }
}

fn factor(products: Vec<Product>) -> Expression {
    let uses = |literal: &Literal| products.iter().filter(|p| p.contains(literal)).count();
    let commonest = products.iter().flatten().copied().max_by_key(uses);
    let Some(literal) = commonest else { return Expression::Constant(!products.is_empty()) };
    let (with, others): (Vec<_>, _) = products.into_iter().partition(|p| p.contains(&literal));
    let quotient = expression(given(any_of(&with), literal));
    let remainder = split(any_of(&others)).unwrap_or_else(|| factor(others));
    let term = Expression::Literal(literal.0, literal.1).join(Operator::And, quotient);
    term.join(Operator::Or, remainder)
}

/// The function with one sensor's value fixed.
fn given(function: Table, literal: Literal) -> Table {
    let half = function & all_of(&[literal]);
    half | half.flip(literal.0.index().into())
}

fn all_of(literals: &[Literal]) -> Table {
    literals.iter().fold(Table::ALL, |rows, &(sensor, ground)| {
        rows & if ground { Table::sensor(sensor) } else { !Table::sensor(sensor) }
    })
}

fn any_of(products: &[Product]) -> Table {
    products.iter().fold(Table::NONE, |rows, product| rows | all_of(product))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{spring::formula::parse, text::Source};

    fn table(text: &str) -> Table {
        parse(&Source::new("formula", text)).unwrap()
    }

    #[test]
    fn familiar_formulas_come_out_in_their_familiar_form() {
        for (text, simple) in [
            ("A & !A", "false"),
            ("A | !A", "true"),
            ("!A & D | !B & D | !C & D", "!(A & B & C) & D"),
            ("(H | E) & D & (!C | !B | !A)", "!(A & B & C) & D & (E | H)"),
            ("!A | !B & D | !C & D & H", "!A | ((!B | (!C & H)) & D)"),
            ("E & !I | I & !E", "E xor I"),
            ("A & B | !A & C | B & C", "(A & B) | (!A & C)"),
        ] {
            assert_eq!(expression(table(text)).to_string(), simple);
        }
    }

    #[test]
    fn the_text_reads_back_as_the_same_function() {
        let mut random = fastrand::Rng::with_seed(21);
        for inputs in [2, 3, 4, 5, 6] {
            for _ in 0..60 {
                let (bits, first) = (random.u64(..), random.usize(..=9 - inputs));
                let function =
                    Table::from_fn(|row| bits >> ((row >> first) % (1 << inputs)) & 1 == 1);
                assert_eq!(table(&expression(function).to_string()), function);
            }
        }
    }
}
