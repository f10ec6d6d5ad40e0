# A known mistake. If a student's program prints the same as this one, the student gets the hint in problem.json.
input()
largest = 0
for word in input().split():
    largest = max(largest, int(word))
print(largest)
