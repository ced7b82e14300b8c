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

== count-flagged-atoms
N: 100000..250000
also: scalar-loop
--
type atom
@slow
  real(dp) :: x(3),v(3),f(3),mass,charge
  character(16) :: name
@fast
@end
  logical :: moving
end type
type(atom), allocatable :: a(:)
contains
subroutine setup
  allocate(a(${N}))
  a%moving = .true.
end subroutine
integer(i8) function step()
  step = count(a%moving)
end function

== all-components-used
N: 500..3000
also: scalar-loop
--
type body
  real(dp) :: x(4),v(4)
end type
type(body) :: b(${N})
contains
subroutine setup
  integer :: i
  do i=1,${N}
    call random_number(b(i)%v)
  end do
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
    b(i)%x=b(i)%x+0.1d0*b(i)%v
  end do
  step = bits(b(seven)%x(1))
end function
