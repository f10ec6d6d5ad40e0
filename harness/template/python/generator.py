# Prints one random input. The judge calls it as `generator.py SEED SIZE`, with SIZE from 1 (tiny) to 100 (the largest).
import random
import sys

seed, size = int(sys.argv[1]), int(sys.argv[2])
random.seed(seed)  # The same seed must always give the same input.

n = random.randint(1, size)
limit = 10 * size
print(n)
print(*[random.randint(-limit, limit) for _ in range(n)])
