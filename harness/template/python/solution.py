# The reference solution. `judge verify --update` runs it to write the answer of each new case.
input()
numbers = [int(word) for word in input().split()]
print(max(numbers))
