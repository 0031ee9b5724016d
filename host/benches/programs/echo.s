# Copies inputs to outputs up to a zero, so that two steps in three stop the machine.
next:
    in [value]
    out [value]
    jnz [value], next
    hlt

value: db 0
