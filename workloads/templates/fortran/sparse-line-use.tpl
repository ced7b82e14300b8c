== one-component-of-type
N: 150000..300000
also: scalar-loop
--
@slow
type cell
  real(dp) :: t,other(15)
end type
type(cell), allocatable :: c(:)
@fast
real(dp), allocatable :: t(:)
@end
contains
subroutine setup
@slow
  allocate(c(${N}))
  c%t = 1
@fast
  allocate(t(${N}),source=1d0)
@end
end subroutine
integer(i8) function step()
  <<<c%t=0.5d0*c%t+1:::t=0.5d0*t+1>>>
  step = bits(<<<c(seven)%t:::t(seven)>>>)
end function

== one-variable-of-state-vector
N: 150000..300000
also: scalar-loop
--
real, allocatable :: q(:,:)
contains
subroutine setup
  allocate(q(<<<24,${N}:::${N},24>>>),source=1.0)
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
    q(<<<5,i:::i,5>>>) = 1-q(<<<5,i:::i,5>>>)
    ${WORK(i)}
  end do
  step = int(q(5,seven))
end function
