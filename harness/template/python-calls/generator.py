# Prints one random call. The judge runs it as `generator.py SEED SIZE`, with SIZE from 1 (tiny) to 100 (the largest).
import random
import sys

seed, size = int(sys.argv[1]), int(sys.argv[2])
random.seed(seed)  # The same seed must always give the same call.

limit = 10 * size
numbers = [random.randint(-limit, limit) for _ in range(random.randint(1, size))]
print(f"largest({numbers})")
