//! `day21 asm`

use serde_json::json;

use crate::support::{Ran, Sandbox};

fn assemble(source: &str) -> Ran {
    Sandbox::new().with("a.s", source).run(&["asm", "a.s"])
}

#[track_caller]
fn gives(source: &str, cells: &str) {
    assert_eq!(assemble(source).exits(0).stdout, format!("{cells}\n"), "{source}");
}

#[test]
fn instructions_and_modes() {
    gives("add 7, [8], [rb + 9]\nmul [rb], -1, [0]", "20101,7,8,9,1202,0,-1,0");
    gives("lt 1, 2, [3]\neq [1], [2], [rb - 3]", "1107,1,2,3,20008,1,2,-3");
    gives("in [4]\nout [rb - -4]\narb +2\nhlt", "3,4,204,4,109,2,99");
    gives("jnz [1], 0\njz 0, [rb + -1]", "1005,1,0,2106,0,-1");
}

#[test]
fn literals() {
    gives("db 007, 0x1F, 0o17, -0b11, -'a', ''', '\\', '#', '\"'", "7,31,15,-3,-97,39,92,35,34");
    gives(r##"db "#,\"\\\n", "", "é" # the end"##, "35,44,34,92,10,195,169");
    gives("db -9223372036854775808", "-9223372036854775808");
    gives("ds 3, '0'\nds 0, 1\nds 1, -1", "48,48,48,-1");
}

#[test]
fn labels_and_constants() {
    gives("out end - 1\nout [rb + SIX + 1]\nend:\n.SYMBOL SIX 6", "104,3,204,7");
    gives("f: db .x\n.x: db g.x\ng: db .x, f.x\n.x:", "1,4,4,1");
    gives("f:\n.SYMBOL K 1\n.bare\ndb f.bare", "0");
    gives("db cell\n+2 = cell:\n+1 = .next:\ndb cell.next", "3,2");
    gives(
        "add ip, 0, [ip + 3]\ndb ip, ip - 1\ncall ip",
        "1101,4,0,7,5,5,21101,15,0,-1,109,-1,1106,0,15",
    );
}

#[test]
fn frames_and_calls() {
    gives(".FRAME p, q; x, y; t\ndb p, q, x, y, t\n.ENDFRAME", "4,3,1,0,-1");
    gives("x: db 9\n.FRAME x, y\ndb x\n.ENDFRAME\ndb x", "9,1,0");
    gives(".FRAME ;;t\ndb t\n.ENDFRAME\n.FRAME\n.ENDFRAME", "-1");
    gives("call [rb + 2]\nret 3", "21101,9,0,-1,109,-1,2106,0,3,109,4,2106,0,-4");
}

#[test]
fn files_as_people_save_them() {
    gives("\u{FEFF}\tout\t1\r\n\r\n.EOI\r\n  hlt  \r\n.EOF\r\nnot read", "104,1,99");
}

#[test]
fn each_error_names_its_place_and_cause() {
    for (source, place, cause) in [
        ("add 1, 2, 3", "1:11", "immediate"),
        ("add 1, 2", "1:9", "operand 3 of `add`"),
        ("out 1, 2", "1:6", "expected the end of the line"),
        ("out [1", "1:7", "expected `]`"),
        ("db 1,", "1:6", "found the end of the line"),
        ("HLT", "1:1", "did you mean `hlt`?"),
        (".endframe", "1:1", "did you mean `.ENDFRAME`?"),
        ("total:\nout totl", "2:5", "did you mean `total`?"),
        ("f:\n.loop:\nout .lop", "3:5", "did you mean `.loop`?"),
        ("f:\n.x:\ng:\nout .x", "4:5", "unknown symbol `.x`"),
        (".x:", "1:1", "needs a global label"),
        ("a:\n.SYMBOL a 1", "2:9", "already defined"),
        ("out:", "1:1", "keyword"),
        ("out [rb 5]", "1:9", "expected `]`"),
        ("mov 1, 2", "1:8", "`mov` cannot write"),
        ("db (1 + 2", "1:10", "expected `)`"),
        ("db 1 +", "1:7", "expected a number"),
        ("db 1 / 2", "1:6", "found `/`"),
        ("db 0x100000000 * 0x100000000", "1:4", "64 bits"),
        ("db 1, a * a * a\n.SYMBOL a 0x4000000000000000", "1:7", "64 bits"),
        (".SYMBOL a a\nhlt", "1:11", "`a` is circular"),
        ("db a\n.SYMBOL a b + 1\n.SYMBOL b 2 * a", "3:15", "`a` is circular"),
        (".SYMBOL a nowhere\nhlt", "1:11", "unknown symbol"),
        (".SYMBOL a 1\n.SYMBOL a 1\nhlt", "2:9", "already defined"),
        (".SYMBOL a 1\na: hlt", "2:1", "already defined"),
        ("a: ds b - a, 0\nb:", "1:7", "circular"),
        ("a: ds N, 0\nb:\n.SYMBOL N b - a", "3:11", "circular"),
        (".SYMBOL SIZE 3\nds SIZ, 0", "2:4", "did you mean `SIZE`?"),
        ("ds 2 - 3, 0", "1:4", "negative"),
        (&format!("db {}1", "(".repeat(101)), "1:104", "limit of 100"),
        (".FRAME x\nout [x]\n.ENDFRAME", "2:6", "offset in the frame"),
        (".FRAME x; x\n.ENDFRAME", "1:11", "already defined"),
        (".FRAME\nhlt", "1:1", "no `.ENDFRAME`"),
        (".ENDFRAME", "1:1", "no open `.FRAME`"),
        ("db \"open", "1:4", "closing"),
        (r#"db "a\x1b""#, "1:6", r"`\x` is ambiguous"),
        (r#"db "\033""#, "1:5", r"`\03` is ambiguous"),
        (r"db '\e'", "1:5", "ambiguous"),
        ("db 'é'", "1:4", "ASCII"),
        ("db 12x", "1:4", "expected a number"),
        ("db 9223372036854775808", "1:4", "64 bits"),
        ("db 1, a + 9223372036854775807\na:", "1:7", "64 bits"),
        ("ret 9223372036854775807", "1:5", "64 bits"),
        (".IMPORT print", "1:1", "not supported"),
        (".EXPORT print", "1:1", "not supported"),
        ("hlt\nds 33554432, 0", "2:4", "limit of 33554432 cells"),
        ("ds 33554432, 0\nhlt", "2:1", "limit of 33554432 cells"),
    ] {
        assemble(source).exits(2).complains(&[&format!("a.s:{place}"), cause]);
    }
    assemble("104,1,104,2,99").exits(2).complains(&["this is Intcode, not assembly"]);
    assemble("db '=', x").exits(2).complains(&["unknown symbol"]);
    assemble("# nothing").exits(2).complains(&["a.s", "empty"]);
}

#[test]
fn a_string_keeps_its_no_break_space() {
    gives("db\u{A0}\"a\u{A0}b\"\n\u{FEFF}hlt", "97,194,160,98,99");
}

#[test]
fn advice_on_a_mnemonic_keeps_its_meaning() {
    for (word, advice) in [
        ("jt", "did you mean `jnz`?"),
        ("JF", "did you mean `jz`?"),
        ("halt", "did you mean `hlt`?"),
        ("otu", "did you mean `out`?"),
        ("ad", "did you mean `add`?"),
        ("neq", "test `c` for 0"),
        ("gt", "`lt b, a, c`"),
        ("bra", "did you mean `jmp`?"),
        ("and", "the instructions are add, mul"),
        ("jnc", "the instructions are"),
    ] {
        assemble(&format!("{word} 1, 2")).exits(2).complains(&[advice]);
    }
}

#[test]
fn escapes_are_control_codes_in_strings_and_characters() {
    gives(r#"db "\n\r\t\0", "\\n\"\é\08""#, "10,13,9,0,92,110,34,195,169,0,56");
    gives(r"db '\n', '\r','\t','\0', '\\', '\'', '\','\', 'n'", "10,13,9,0,92,39,92,92,110");
}

#[test]
fn moves_and_jumps_leave_their_names_free() {
    gives("mov 7, [rb + 1]\njmp [3]", "21101,7,0,1,106,0,3");
    gives("mov: jmp jmp\njmp: mov mov, [ip + 1]", "1106,0,3,1101,0,0,8");
}

#[test]
fn expressions_follow_the_rules_of_arithmetic() {
    gives("db 1 + 2 * 3, (1 + 2) * 3, 9 - 3 - 2, -(2 - 5) * -2, 'a' - 'A'", "7,9,4,-6,32");
    gives("a: out [rb - 2 * N + 1]\nout b - a\nb:\n.SYMBOL N 3", "204,-5,104,4");
    gives("db AREA\n.SYMBOL AREA W * H\n.SYMBOL W H + 1\n.SYMBOL H 2", "6");
    gives("db LONG\ntext: db \"abc\"\n.SYMBOL LONG ip - text", "3,97,98,99");
    gives("f: db 0\n.SYMBOL N .end - f\n.end:\ng: db N", "0,1");
    gives(
        ".FRAME x, y\nout [rb + x + end]\n.ENDFRAME\nend:\nx: ret N\n.SYMBOL N 1",
        "204,3,109,2,2106,0,-2",
    );
}

#[test]
fn a_size_may_be_any_constant_or_earlier_address() {
    gives("ds N * 2, end\nend:\n.SYMBOL N M - 1\n.SYMBOL M 2", "2,2");
    gives("a: db 1, 2\nb: ds b - a, 7\nds 6 - ip, 0", "1,2,7,7,0,0");
}

#[test]
fn a_long_chain_of_constants_needs_no_deep_stack() {
    let links: Vec<_> = (0..100_000).map(|n| format!(".SYMBOL c{n} c{} + 1", n + 1)).collect();
    gives(&format!("db c0\n{}\n.SYMBOL c100000 0", links.join("\n")), "100000");
}

#[test]
fn only_so_many_uses_may_wait_for_their_symbols() {
    let ran = assemble(&format!("db {}a\na:", "a,".repeat(4_000_000))).exits(2);
    ran.complains(&["a.s:1:8000004", "limit of 4000000 uses"]);
}

#[test]
fn a_name_is_suggested_only_among_so_many() {
    for (labels, suggests) in [(9_999, true), (10_000, false)] {
        let lines: Vec<_> = (0..labels).map(|n| format!("label_{n}:")).collect();
        let ran = assemble(&format!("out lable_7\n{}", lines.join("\n"))).exits(2);
        let stderr = ran.complains(&["a.s:1:5", "unknown symbol"]).stderr;
        assert_eq!(stderr.contains("did you mean `label_7`?"), suggests, "{stderr}");
    }
}

#[test]
fn several_errors_come_in_order_up_to_a_limit() {
    let sandbox = Sandbox::new().with("a.s", "out x\nfoo\n").with("b.s", "?\n".repeat(1000));
    let ran = sandbox.run(&["asm", "a.s", "--json"]).exits(2);
    let second = "a.s:2:1: expected an instruction, a directive or a label, found `foo`";
    let error = json!({
        "kind": "bad_input",
        "message": "a.s:1:5: unknown symbol `x`",
        "place": {"file": "a.s", "line": 1, "column": 5},
        "others": [{
            "kind": "bad_input",
            "message": second,
            "place": {"file": "a.s", "line": 2, "column": 1},
            "help": "the instructions are add, mul, in, out, jnz, jz, lt, eq, arb, hlt, db, ds, call, ret, mov, jmp",
        }],
    });
    assert_eq!(ran.json(), json!({"error": error}));
    let ran = sandbox.run(&["asm", "b.s"]).exits(2).complains(&["b.s:20:1", "after 20 errors"]);
    assert!(!ran.stderr.contains("b.s:21:"));
}

#[test]
fn the_output_file_is_written_only_on_success() {
    let sandbox = Sandbox::new().with("good.s", "out 1\nhlt").with("bad.s", "out");
    assert_eq!(sandbox.run(&["asm", "good.s", "-o", "out.txt"]).exits(0).stdout, "");
    sandbox.run(&["asm", "bad.s", "-o", "out.txt"]).exits(2);
    assert_eq!(std::fs::read_to_string(sandbox.path("out.txt")).unwrap(), "104,1,99\n");
    assert_eq!(sandbox.run(&["asm", "good.s", "--json"]).stdout, "{\"cells\":[104,1,99]}\n");
}
