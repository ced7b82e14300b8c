== periodic-neighbour-by-mod
N: 1000..3000
--
real(dp) :: u(${N}), v(${N})
integer :: n
contains
subroutine setup
  n = ${N} + zero; call random_number(u)
end
integer(i8) function step()
  integer :: i, r
  do r = 1, 10; do i = 1, n
    v(i) = u(<<<mod(i, n) + 1:::merge(1, i + 1, i == n)>>>) - u(i) * r
    ${WORK(i)}
  end do; end do
  step = bits(v(n))
end
