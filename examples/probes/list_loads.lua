-- Prints the loads in the innermost loops of a binary.
-- warpline script list_loads.lua ./my-program [REGEX]
for func in warpline.binary(arg[1]):functions(arg[2]) do
  for loop in func:innermost_loops() do
    print(loop.name)
    for instruction in loop:instructions() do
      if instruction.is_load then
        print(("  %x  %s"):format(instruction.address, instruction.text))
      end
    end
  end
end
