== jacobi-without-flags
M: 40..80
flags: <<<-O0:::>>>
also: scalar-loop, dependency-chain
--
real(dp), allocatable :: u(:,:),v(:,:)
contains
subroutine setup
  allocate(u(${M},${M}))
  call random_number(u)
  v = u
end subroutine
integer(i8) function step()
  integer :: i, j
  do j=2,${M}-1
    do i=2,${M}-1
      v(i,j) = 0.25d0*(u(i-1,j)+u(i+1,j)+u(i,j-1)+u(i,j+1))
    end do
  end do
  step = bits(v(seven,2))
end function

== array-syntax-without-flags
M: 40..80
flags: <<<-O0:::>>>
also: scalar-loop, dependency-chain
--
real(dp), allocatable :: a(:,:),b(:,:)
contains
subroutine setup
  allocate(a(${M},${M}))
  call random_number(a)
  allocate(b(${M},${M}))
  call random_number(b)
end subroutine
integer(i8) function step()
  b = 0.5d0*b+a*a
  step = count(b>1)
end function

== pair-distances-without-flags
M: 40..80
flags: <<<-O0:::>>>
also: scalar-loop, dependency-chain
--
real(dp) :: x(3,${M}),d(${M},${M})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: i, j
  do j=1,${M}
    do i=1,${M}
      d(i,j) = sum((x(:,i)-x(:,j))**2)
    end do
  end do
  step = bits(d(seven,2))
end function
