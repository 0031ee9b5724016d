# Prints 3, 2, 1 and a word, with one function that has a frame and one that follows a pointer.
.SYMBOL START 3

    arb stack
    mov START, [rb - 1]             # push the argument
    arb -1
    call countdown
    call print
    hlt

countdown:
.FRAME n;
.loop:
    add [rb + n], '0', [ip + 1]     # rewrites the operand of the next instruction
    out 0
    out 10
    add [rb + n], -1, [rb + n]
    jnz [rb + n], .loop
    ret 1
.ENDFRAME

print:
+1 = .pointer:
    mov [message], [char]
    jz  [char], .done
    out [char]
    add [.pointer], 1, [.pointer]
    jmp print
.done:
    ret 0

message:
    db  "Liftoff", 10, 0
char:
    db  0

    ds  8, 0
stack:
.EOF
