-- Ends a script by returning the stream's extent, in the order that StreamExtent reads.
local log = describe()
return {log.added, log.removed, log.first or false, log.last}
