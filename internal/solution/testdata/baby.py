# -*- coding: cp949 -*-
# 아기 상어
import heapq
import sys

n = int(input())
board = [list(map(int, input().split())) for _ in range(n)]
row, col = next((r, c) for r in range(n) for c in range(n) if board[r][c] == 9)
board[row][col] = 0
size, eaten, seconds = 2, 0, 0
heap = []


def nearest():
    heap.clear()
    heapq.heappush(heap, (0, row, col))
    seen = {(row, col)}
    while heap:
        d, r, c = heapq.heappop(heap)
        if 0 < board[r][c] < size:
            return d, r, c
        for a, b in (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c):
            if 0 <= a < n and 0 <= b < n and (a, b) not in seen and board[a][b] <= size:
                seen.add((a, b))
                heapq.heappush(heap, (d + 1, a, b))


while True:
    prey = nearest()
    if not prey:
        break
    d, row, col = prey
    seconds += d
    board[row][col] = 0
    eaten += 1
    if eaten == size:
        size, eaten = size + 1, 0
    # after a meal
print(seconds)
