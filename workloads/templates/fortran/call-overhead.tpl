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
