-- Removes the staged batch if the target has it.
if done == committed then return 0 end
if done < committed - 1 or redis.call('EXISTS', staging) == 0 then
  return stop('The target has batch ' .. committed .. ' of the List ' .. list .. ', but Redis knows of only ' ..
    done .. ': it has lost writes, or is another server. Elements may be copied twice. To go on, run HSET ' ..
    batches .. ' done ' .. committed)
end
redis.call('HSET', batches, 'done', committed)
return redis.call('DEL', staging)
