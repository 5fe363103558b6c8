-- Resumes each of COUNT coroutines TICKS times, and prints the nanoseconds for each resume.
local count, ticks = tonumber(arg[1]), tonumber(arg[2])
local tasks, sum, yield = {}, 0, coroutine.yield
for i = 1, count do
  tasks[i] = coroutine.wrap(function()
    local value = i
    while true do
      sum, value = value, value + i
      yield()
    end
  end)
  tasks[i]()
end
local start = os.clock()
for _ = 1, ticks do
  for i = 1, count do tasks[i]() end
end
print((os.clock() - start) * 1e9 / count / ticks)
