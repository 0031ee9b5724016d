# Reads n and prints its factorial. Past 20 the product overflows.
    in  [n]
loop:
    jz  [n], done
    mul [product], [n], [product]
    add [n], -1, [n]
    jmp loop
done:
    out [product]
    hlt

n:
    db  0
product:
    db  1
.EOF
