//! Names and their values: labels, their children, constants, and the open frame's variables.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{
    expression::{evaluate, names},
    lexer::Tokens,
    syntax::{AsmError, Number, Parsed, Value, frame_offsets, quoted, split_child},
};

/// The largest listing from the disassembler has fewer.
const MAX_SYMBOLS: usize = 3_000_000;
/// Each suggestion looks at every symbol. A source with this many was not typed by hand.
const MAX_SYMBOLS_FOR_SUGGESTIONS: usize = 10_000;

/// A global label's number. Children are keyed by it, so that a long parent is not hashed for each.
type LabelId = usize;
/// Each of a frame's names, with its offset from `rb`.
type Variables<'a> = Rc<FxHashMap<&'a str, Number>>;

#[derive(Default)]
pub struct Symbols<'a> {
    labels: FxHashMap<&'a str, (LabelId, Number)>,
    children: FxHashMap<(LabelId, &'a str), Number>,
    constants: FxHashMap<&'a str, Constant<'a>>,
    /// The last global label.
    parent: Option<LabelId>,
    /// The `.FRAME` that is open, and its names.
    frame: Option<(&'a str, Variables<'a>)>,
    is_complete: bool,
}

/// What `ip`, a bare `.child` and a frame's names mean at one place in the source.
#[derive(Clone, Default)]
pub struct Scope<'a> {
    ip: Option<usize>,
    parent: Option<LabelId>,
    variables: Option<Variables<'a>>,
}

struct Constant<'a> {
    expression: &'a str,
    /// `None` until the layout reaches its line.
    scope: Option<Scope<'a>>,
    value: Option<Number>,
    /// Whether it waits for the constants that it names. To need it then is circular.
    is_waiting: bool,
}

impl<'a> Symbols<'a> {
    /// Makes a constant known ahead of its line, so that a `ds` above it can have it as its size.
    pub fn announce(&mut self, name: &'a str, value: Value<'a>) -> Parsed<'a, ()> {
        self.make_room(name)?;
        let (expression, value) = (value.text, value.number);
        let constant = Constant { expression, scope: None, value, is_waiting: false };
        self.constants.entry(name).or_insert(constant);
        Ok(())
    }

    /// Reaches the line of a constant that was [announced](Self::announce).
    pub fn define_constant(&mut self, name: &'a str, ip: usize) -> Parsed<'a, ()> {
        self.refuse_second(name)?;
        let scope = Scope { ip: Some(ip), parent: self.parent, variables: None };
        self.constants.entry(name).and_modify(|constant| constant.scope = Some(scope));
        Ok(())
    }

    pub fn define_label(&mut self, name: &'a str, address: Number) -> Parsed<'a, ()> {
        self.make_room(name)?;
        if let Some(child) = name.strip_prefix('.') {
            let orphan = || AsmError::new(name, "a child label needs a global label before it");
            let earlier = self.children.insert((self.parent.ok_or_else(orphan)?, child), address);
            return earlier.map_or(Ok(()), |_| Err(defined_twice(name)));
        }
        // A duplicate label still becomes the parent, or its children would be duplicates too.
        let id = self.parent.map_or(0, |last| last + 1);
        self.parent = Some(id);
        self.refuse_second(name)?;
        self.labels.insert(name, (id, address));
        Ok(())
    }

    pub fn open_frame(&mut self, directive: &'a str, lists: &[Vec<&'a str>; 3]) -> Parsed<'a, ()> {
        let (unclosed, mut variables) = (self.refuse_open_frame(), FxHashMap::default());
        let mut repeated = None;
        for (name, offset) in frame_offsets(lists) {
            if variables.insert(name, offset).is_some() {
                repeated = repeated.or(Some(name));
            }
        }
        self.frame = Some((directive, Rc::new(variables)));
        unclosed.and(repeated.map_or(Ok(()), |name| Err(defined_twice(name))))
    }

    pub fn close_frame(&mut self, directive: &'a str) -> Parsed<'a, ()> {
        let unopened = || AsmError::new(directive, "there is no open `.FRAME` to end");
        self.frame.take().map(drop).ok_or_else(unopened)
    }

    /// Ends the source, and works out the constants that nothing has needed yet.
    pub fn finish(&mut self) -> impl Iterator<Item = AsmError<'a>> {
        self.is_complete = true;
        let open = self.constants.iter().filter(|(_, constant)| constant.value.is_none());
        let mut open: Vec<_> = open.map(|(&name, _)| name).collect();
        // In the order of the source, so that a circle is always blamed on the same line.
        open.sort_unstable_by_key(|name| name.as_ptr());
        let unclosed = self.refuse_open_frame().err();
        unclosed.into_iter().chain(open.into_iter().filter_map(|name| self.settle(name).err()))
    }

    /// The first name in an expression that is a variable of the open frame.
    pub fn variable_in(&self, expression: &'a str) -> Option<&'a str> {
        let (_, variables) = self.frame.as_ref()?;
        names(expression).find(|name| variables.contains_key(name))
    }

    /// The scope of an expression at the present place. To save memory, it holds the frame's
    /// variables only if the expression names one.
    pub fn scope(&self, expression: &'a str, ip: usize) -> Scope<'a> {
        let frame = self.variable_in(expression).and(self.frame.as_ref());
        Scope { ip: Some(ip), parent: self.parent, variables: frame.map(|it| Rc::clone(&it.1)) }
    }

    /// The value of an expression, if every name in it has one already.
    pub fn value_so_far(&self, expression: &'a str, scope: &Scope) -> Parsed<'a, Option<Number>> {
        // Most expressions are a single name, so that is tried before parsing.
        let read = || evaluate(&mut Tokens::new(expression), |name| Ok(self.lookup(name, scope)));
        self.lookup(expression, scope).map_or_else(read, |value| Ok(Some(value)))
    }

    /// The value of an expression that can wait no longer.
    pub fn value(&mut self, expression: &'a str, scope: &Scope) -> Parsed<'a, Number> {
        names(expression).try_for_each(|name| self.settle(name))?;
        self.settled_value(expression, scope)
    }

    /// The value of a name, if it has one yet.
    pub fn lookup(&self, name: &str, scope: &Scope) -> Option<Number> {
        if name == "ip" {
            return scope.ip.map(|ip| ip as Number);
        } else if let Some((parent, child)) = split_child(name) {
            return self.children.get(&(self.parent_id(parent, scope)?, child)).copied();
        }
        let variable = scope.variables.as_ref().and_then(|variables| variables.get(name).copied());
        let label = || self.labels.get(name).map(|&(_, address)| address);
        variable.or_else(label).or_else(|| self.constants.get(name)?.value)
    }

    fn settled_value(&self, expression: &'a str, scope: &Scope) -> Parsed<'a, Number> {
        let known =
            |name| self.lookup(name, scope).map(Some).ok_or_else(|| self.unknown(name, scope));
        evaluate(&mut Tokens::new(expression), known).map(Option::unwrap_or_default)
    }

    /// If this names a constant, gives it a value, after each constant that it rests on. The search
    /// is depth first, on a stack of its own, since a chain of constants may be millions long.
    fn settle(&mut self, name: &'a str) -> Parsed<'a, ()> {
        let mut outcome = Ok(());
        // Each name, and whether the names in its definition have been seen to.
        let mut stack = vec![(name, false)];
        while let Some((name, is_ready)) = stack.pop() {
            let Some(constant) = self.constants.get_mut(name).filter(|it| it.value.is_none())
            else {
                continue;
            };
            let (expression, scope) = (constant.expression, constant.scope.clone());
            let value = if is_ready {
                self.settled_value(expression, &scope.unwrap_or_default())
            } else if std::mem::replace(&mut constant.is_waiting, true) {
                let message = format!("the definition of {} is circular", quoted(name));
                Err(AsmError::new(name, message))
            } else {
                stack.push((name, true));
                stack.extend(names(expression).map(|name| (name, false)));
                continue;
            };
            // One that fails counts as 0, so that its error is given once.
            let number = value.as_ref().copied().unwrap_or(0);
            self.constants.entry(name).and_modify(|constant| constant.value = Some(number));
            outcome = outcome.and(value.map(drop));
        }
        outcome
    }

    fn unknown(&self, name: &'a str, scope: &Scope) -> AsmError<'a> {
        let message = if self.is_complete {
            format!("unknown symbol {}", quoted(name))
        } else {
            let name = quoted(name);
            format!("{name} is not defined yet, and a size that needs a later label is circular")
        };
        let error = AsmError::new(name, message);
        if self.count() >= MAX_SYMBOLS_FOR_SUGGESTIONS {
            return error;
        }
        let Some((parent, _)) = split_child(name) else {
            return error.suggesting(self.labels.keys().chain(self.constants.keys()));
        };
        let parent_id = self.parent_id(parent, scope);
        let siblings = self.children.keys().filter(|&&(id, _)| Some(id) == parent_id);
        let parent = &parent[..parent.len().min(100)];
        error.suggesting(siblings.map(|(_, child)| format!("{parent}.{child}")))
    }

    /// The label that `parent` names in `parent.child`. If that is empty, the last global label.
    fn parent_id(&self, parent: &str, scope: &Scope) -> Option<LabelId> {
        if parent.is_empty() { scope.parent } else { self.labels.get(parent).map(|&(id, _)| id) }
    }

    fn refuse_second(&self, name: &'a str) -> Parsed<'a, ()> {
        let is_constant = self.constants.get(name).is_some_and(|it| it.scope.is_some());
        if is_constant || self.labels.contains_key(name) {
            Err(defined_twice(name))
        } else {
            Ok(())
        }
    }

    fn refuse_open_frame(&mut self) -> Parsed<'a, ()> {
        let unclosed = |(directive, _)| Err(AsmError::new(directive, "this has no `.ENDFRAME`"));
        self.frame.take().map_or(Ok(()), unclosed)
    }

    fn make_room(&mut self, name: &'a str) -> Parsed<'a, ()> {
        if self.count() >= MAX_SYMBOLS {
            let message = format!("the program has reached the limit of {MAX_SYMBOLS} symbols");
            return Err(AsmError::too_large(name, message));
        }
        let room = self.labels.try_reserve(1).and(self.children.try_reserve(1));
        room.and(self.constants.try_reserve(1)).map_err(AsmError::no_memory(name))
    }

    fn count(&self) -> usize {
        self.labels.len() + self.children.len() + self.constants.len()
    }
}

fn defined_twice(name: &str) -> AsmError<'_> {
    AsmError::new(name, format!("{} is already defined", quoted(name)))
}
