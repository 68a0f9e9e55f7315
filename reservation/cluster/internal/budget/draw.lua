-- A token bucket that holds one second's worth, on Redis's clock. It charges
-- what a node has spent on credit, which may overdraw it, and grants a block.
local rate, spent, wanted = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local bucket = redis.call('HMGET', KEYS[1], 'tokens', 'at')
local tokens = rate
if bucket[1] then
  tokens = math.min(rate, tonumber(bucket[1]) + math.max(0, now - tonumber(bucket[2])) * rate / 1000)
end
tokens = math.max(-2 * rate, tokens - spent)
local granted = math.max(0, math.min(wanted, math.floor(tokens)))
tokens = tokens - granted

redis.call('HSET', KEYS[1], 'tokens', string.format('%.3f', tokens), 'at', string.format('%.0f', now))
redis.call('PEXPIRE', KEYS[1], 10000)
return { granted, math.floor(tokens) }
