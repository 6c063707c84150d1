-- What the List scripts start with. ARGV[1] is the number of the last batch that the target has.
-- The hash 'batches' says which batch was last removed from staging, and where batches go.
local list, staging, batches = KEYS[1], KEYS[2], KEYS[3]
local committed, target, push_end = tonumber(ARGV[1]), ARGV[2], ARGV[3]

local function stop(why)
  return redis.error_reply('MIGRATION ' .. why)
end

local format, done, known_target, known_end =
  unpack(redis.call('HMGET', batches, 'format', 'done', 'target', 'end'))
done = tonumber(done or 0)
if format and format ~= '1' then
  return stop(batches .. ' has format ' .. format .. ', and this Waybill reads only format 1. Upgrade it')
end
if format and (known_target ~= target or known_end ~= push_end) then
  return stop('The List ' .. list .. ' is being moved to ' .. known_target .. ' with --push-end ' ..
    known_end:lower() .. '. Go on in that way, or delete ' .. batches .. ' once ' .. staging .. ' is empty')
end
if done > committed then
  return stop('Batch ' .. done .. ' of the List ' .. list .. ' has left Redis, and this copy knows of only ' ..
    committed .. '. Another copy has taken over, or the target lost its checkpoint')
end
