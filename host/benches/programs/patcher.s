# Code that never stays recorded: each turn patches another of its 20,000 instructions.
    in [turns]
turn:
    ds 80000, 1108      # `eq 1108, 1108, [1108]`, where cell 1108 is an operand
    add [target], 4, [target]
+3 = target:
    add 0, 0, [turn + 1]
    add [turns], -1, [turns]
    jnz [turns], turn
    out [target]
    hlt

turns: db 0
