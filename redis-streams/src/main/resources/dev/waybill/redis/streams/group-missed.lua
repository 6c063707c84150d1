-- Runs just before a read. Redis skips entries that were trimmed unread and tells nobody, so this
-- returns how many those are, or -1 if there may be some. It says so once for the whole group.
local name = ARGV[1]
local group = find_group(name)
if not group then return 0 end

-- describe() copies the first and last entries, so first rule out a group that is past the first.
if group.lag and group.lag < redis.call('XLEN', stream) then return 0 end
local log = describe()
if not is_behind(group['last-delivered-id'], log) then return 0 end

-- Redis does not know the count for a group that another client created and has never read from.
local read = group['entries-read'] or (group['last-delivered-id'] == '0-0' and 0)
if read and read >= log.removed then return 0 end
redis.call('XGROUP', 'SETID', stream, name, group['last-delivered-id'], 'ENTRIESREAD', log.removed)
return read and log.removed - read or -1
