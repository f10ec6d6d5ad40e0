# A known mistake. A student whose function does the same on every case gets the hint in problem.json.
def largest(numbers):
    best = 0
    for number in numbers:
        if number > best:
            best = number
    return best
