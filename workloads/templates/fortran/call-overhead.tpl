== elemental-not-inlined
N: 2000..6000
also: scalar-loop
flags: <<<-fno-inline:::>>>
--
real(dp) :: t(${N}),p(${N})
contains
subroutine setup
  call random_number(t)
end subroutine
elemental real(dp) function pressure(x)
  real(dp), intent(in) :: x
  pressure = 287*x+1
end function
integer(i8) function step()
  p = pressure(t)
  step = bits(p(seven))
end function

== integrand-by-pointer
N: 2000..6000
also: dependency-chain
--
procedure(square), pointer :: f
contains
subroutine setup
  f => square
end subroutine
real(dp) function square(x)
  real(dp), intent(in) :: x
  square = x*x
end function
integer(i8) function step()
  integer :: i
  real(dp) :: y(${N})
  do i=1,${N}
    y(i) = <<<f:::square>>>(i*1d-3)
    ${WORK(i)}
  end do
  step = bits(y(seven))
end function

== assumed-shape-for-three
N: 2000..6000
also: scalar-loop
flags: <<<-fno-inline:::>>>
--
real(dp) :: x(3,${N}),d(${N})
contains
subroutine setup
  call random_number(x)
end subroutine
real(dp) function dot(a,b)
  real(dp) :: a(:),b(:)
  dot = a(1)*b(1)+a(2)*b(2)+a(3)*b(3)
end function
integer(i8) function step()
  integer :: i
  do i=2,${N}
    d(i) = dot(x(:,i),x(:,i-1))
  end do
  step = bits(d(seven))
end function

== index-function
also: scalar-loop
flags: <<<-fno-inline:::>>>
--
real :: a(64*64)
contains
subroutine setup
  call random_number(a)
end subroutine
integer function at(i,j)
  integer, intent(in) :: i,j
  at = i+64*(j-1)
end function
integer(i8) function step()
  integer :: i, j
  do j=2,64
    do i=1,64
      a(at(i,j)) = 0.5*a(at(i,j-1))+1
    end do
  end do
  step = int(a(seven))
end function

== type-bound-getter
N: 2000..6000
also: scalar-loop
flags: <<<-fno-inline:::>>>
--
type field
  real(dp) :: v(${N})
end type
type(field) :: f
real(dp) :: y(${N})
contains
subroutine setup
  call random_number(f%v)
end subroutine
real(dp) function value_at(self,i)
  class(field), intent(in) :: self
  integer, intent(in) :: i
  value_at = self%v(i)
end function
integer(i8) function step()
  integer :: i
  do i=2,${N}
    y(i) = value_at(f,i)-value_at(f,i-1)
    ${WORK(i)}
  end do
  step = bits(y(seven))
end function

== limiter-routine-per-cell
N: 2000..6000
also: scalar-loop
flags: <<<-fno-inline:::>>>
--
real :: q(${N}),s(${N})
contains
subroutine setup
  call random_number(q)
end subroutine
subroutine slope(a,b,c)
  real, intent(in) :: a,b
  real, intent(out) :: c
  c = 0.5*(a+b)
end subroutine
integer(i8) function step()
  integer :: i
  do i=2,${N}-1
    call slope(q(i)-q(i-1),q(i+1)-q(i),s(i))
  end do
  step = int(s(seven))
end function

== routine-per-column
flags: -fno-inline
flavour: *O3*
--
real(dp) :: a(400,8)
contains
subroutine setup
  call random_number(a)
end subroutine
subroutine relax(x)
  real(dp) :: x(400)
  x = 0.5d0*x*(1-x)+0.2d0
end subroutine
integer(i8) function step()
  integer :: j
  do j=1,8
    call relax(a(:,j))
  end do
  step = bits(a(seven,2))
end function
