# The reference solution. `judge verify --update` runs it to write the answer of each new case.
def largest(numbers):
    return max(numbers)
