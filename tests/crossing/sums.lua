local sums = {}

function sums.total(numbers)
    local total = 0
    for _, number in pairs(numbers) do
        total = total + number
    end
    return total
end

return sums
