# Counts the primes below the input. Indexing rewrites an operand, and the array outgrows the cache.
    in [limit]
candidate:
    add [n], 1, [n]
    lt [n], [limit], [test]
    jz [test], done
    add [n], marks, [ip + 1]
    jnz [0], candidate
    add [count], 1, [count]
    mul [n], [n], [multiple]
mark:
    lt [multiple], [limit], [test]
    jz [test], candidate
    add [multiple], marks, [ip + 3]
    add 1, 0, [0]
    add [multiple], [n], [multiple]
    jz 0, mark
done:
    out [count]
    hlt

limit:    db 0
n:        db 1
multiple: db 0
count:    db 0
test:     db 0
marks:
