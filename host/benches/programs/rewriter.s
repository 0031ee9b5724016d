# The worst case for recorded code: each turn rewrites an opcode, a relative offset and a constant.
    in [turns]
    arb cells
turn:
    eq [flip], 0, [flip]
    add [flip], 1001, [operation]   # add or multiply
    add [flip], 0, [offset]
    add [turns], 0, [constant]
operation:
    add [value], 1, [value]
+1 = offset:
    add [rb + 0], [value], [total]
+1 = constant:
    add 0, [total], [total]
    add [turns], -1, [turns]
    jnz [turns], turn
    out [total]
    hlt

turns: db 0
flip:  db 0
value: db 0
total: db 0
cells: db 3, 5
