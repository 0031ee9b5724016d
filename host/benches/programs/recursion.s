# Sums 1 to the input with one call for each number, 20 times over. The stack grows upward.
    arb stack
    in [depth]
round:
    add [depth], 0, [rb + 1]
    add .back, 0, [rb + 0]
    jz 0, sum
.back:
    add [rounds], -1, [rounds]
    jnz [rounds], round
    out [rb + 1]
    hlt

# Takes its return address and argument at the top of the stack, and leaves the sum as the argument.
sum:
    arb 2
    jz [rb - 1], .return
    add [rb - 1], -1, [rb + 1]
    add .back, 0, [rb + 0]
    jz 0, sum
.back:
    add [rb - 1], [rb + 1], [rb - 1]
.return:
    arb -2
    jz 0, [rb + 0]

depth:  db 0
rounds: db 20
stack:
