-- Removes the entries that every group has acknowledged. With no group, nothing is removed.
local log = describe()
if not log.first then return 0 end

local groups, keep_from, keep_after = {}, nil, nil
for i, fields in ipairs(redis.call('XINFO', 'GROUPS', stream)) do
  local group = as_table(fields)
  groups[i] = group
  local delivered = group['last-delivered-id']
  if not keep_after or is_before(delivered, keep_after) then keep_after = delivered end
  local oldest_pending = redis.call('XPENDING', stream, group.name)[2]
  if oldest_pending and (not keep_from or is_before(oldest_pending, keep_from)) then
    keep_from = oldest_pending
  end
end
if not keep_after then return 0 end

local unread = redis.call('XRANGE', stream, '(' .. keep_after, '+', 'COUNT', 1)[1]
if unread and (not keep_from or is_before(unread[1], keep_from)) then keep_from = unread[1] end
local trimmed
if keep_from then
  trimmed = redis.call('XTRIM', stream, 'MINID', keep_from)
else
  trimmed = redis.call('XTRIM', stream, 'MAXLEN', 0)
end

-- Every group has read all that is now gone. Say so, since a group whose count Redis has lost or
-- has not replicated would take this for a gap.
if trimmed > 0 then
  for _, group in ipairs(groups) do
    local read = group['entries-read'] or -1
    if read < log.removed + trimmed then
      read = group['last-delivered-id'] == keep_after and log.removed + trimmed or -1
    end
    redis.call('XGROUP', 'SETID', stream, group.name, group['last-delivered-id'], 'ENTRIESREAD', read)
  end
end
return trimmed
