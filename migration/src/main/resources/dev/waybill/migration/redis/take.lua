-- Stages the next batch, oldest first, unless one is staged already.
-- Returns how many elements are left in the List, and the batch.
if done ~= committed then return redis.error_reply('ERR the last batch is still staged') end

if redis.call('EXISTS', staging) == 0 then
  local count, bytes, step = 0, 0, 1
  while count < 20000 and bytes < 8388608 do
    local chunk = push_end == 'RIGHT' and redis.call('LRANGE', list, 0, step - 1)
      or redis.call('LRANGE', list, -step, -1)
    if #chunk == 0 then break end
    local ordered = {}
    for i, element in ipairs(chunk) do
      ordered[push_end == 'RIGHT' and i or #chunk + 1 - i] = element
      bytes = bytes + #element
    end
    -- A script that fails is not undone, so nothing is removed before it has been staged.
    redis.call('HSET', batches, 'format', 1, 'target', target, 'end', push_end)
    redis.call('RPUSH', staging, unpack(ordered))
    if push_end == 'RIGHT' then
      redis.call('LTRIM', list, #chunk, -1)
    else
      redis.call('LTRIM', list, 0, -#chunk - 1)
    end
    count, step = count + #chunk, math.min(500, 2 * step)
  end
end
return {redis.call('LLEN', list), redis.call('LRANGE', staging, 0, -1)}
