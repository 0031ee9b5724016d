# Reads a number of discs, and prints the moves of the Towers of Hanoi: 13 is from peg 1 to peg 3.
    arb stack
    in  [rb - 1]
    mov 1, [rb - 2]
    mov 3, [rb - 3]
    arb -3
    call move
    hlt

move:
.FRAME discs, from, to; spare
    arb -1
    jz  [rb + discs], .done
    add [rb + from], [rb + to], [rb + spare]
    mul [rb + spare], -1, [rb + spare]
    add [rb + spare], 6, [rb + spare]

    add [rb + discs], -1, [rb - 1]
    mov [rb + from], [rb - 2]
    mov [rb + spare], [rb - 3]
    arb -3
    call move

    mul [rb + from], 10, [rb - 1]
    add [rb - 1], [rb + to], [ip + 1]
.print:
    out 0

    add [rb + discs], -1, [rb - 1]
    mov [rb + spare], [rb - 2]
    mov [rb + to], [rb - 3]
    arb -3
    call move
.done:
    arb 1
    ret 3
.ENDFRAME

    ds  200, 0
stack:
.EOF
