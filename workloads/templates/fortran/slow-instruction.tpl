== extended-kind
N: 1000..4000
also: scalar-loop
flavour: *-v3
--
real(<<<10:::dp>>>) :: x(${N}),y(${N})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  y = x*x+0.5*y
  step = int(y(seven))
end function

== clock-in-inner-loop
N: 1000..4000
also: scalar-loop
--
contains
subroutine setup
  continue
end subroutine
integer(i8) function step()
  integer :: i
  integer(i8) :: t
  step = 0
  do i=1,${N}
    <<<:::if (iand(i,1023)==1) >>>call system_clock(t)
    step = step+ieor(t,int(i,i8))
    ${WORK(i)}
  end do
end function
