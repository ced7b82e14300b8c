== matmul-intrinsic
M: 40..90
flavour: *O3*
--
real(dp) :: a(${M},${M}),b(${M},${M}),c(${M},${M})
contains
subroutine setup
  call random_number(a)
  call random_number(b)
end subroutine
integer(i8) function step()
  c = matmul(a,b)
  step = bits(c(seven,1))
end function

== column-saxpy-product
M: 40..90
flavour: *O3*
--
real :: a(64,${M}),b(${M},${M}),c(64,${M})
contains
subroutine setup
  call random_number(a)
  call random_number(b)
end subroutine
integer(i8) function step()
  integer :: j, k
  c = 0
  do j=1,${M}
    do k=1,${M}
      c(:,j) = c(:,j)+a(:,k)*b(k,j)
    end do
  end do
  step = int(c(seven,1))
end function

== wave-leapfrog
M: 40..90
flavour: *O3*
--
real(dp) :: u(${M},${M}),v(${M},${M})
contains
subroutine setup
  call random_number(u)
end subroutine
integer(i8) function step()
  integer :: i, j
  do j=2,${M}-1
    do i=2,${M}-1
      v(i,j) = 0.5d0*v(i,j)+0.1d0*(u(i-1,j)+u(i+1,j)+u(i,j-1)+u(i,j+1)-4*u(i,j))
    end do
  end do
  step = bits(v(seven,2))
end function

== runge-kutta-ensemble
N: 1000..4000
flavour: *O3*
--
real(dp) :: y(${N})
contains
subroutine setup
  call random_number(y)
end subroutine
integer(i8) function step()
  integer :: i
  real(dp) :: a,b,c
  do i=1,${N}
    a = y(i)*(1-y(i))
    b = y(i)+0.05d0*a
    b = b*(1-b)
    c = y(i)+0.1d0*b
    y(i) = y(i)+0.02d0*(a+4*b+c*(1-c))
  end do
  step = bits(y(seven))
end function

== complex-axpy
N: 1000..4000
flavour: *O3*
--
complex :: x(${N}),y(${N})
contains
subroutine setup
  x = cmplx(1,seven)
end subroutine
integer(i8) function step()
  y = (0.3,0.4)*y+x
  step = int(real(y(seven)))
end function

== integer-cellular-rule
N: 1000..4000
flavour: *O3*
--
integer :: a(0:${N}+1),b(${N})
contains
subroutine setup
  integer :: i
  do i=0,${N}+1
    a(i) = pick(9999)
  end do
end subroutine
integer(i8) function step()
  b = ieor(a(:${N}-1),ior(a(1:${N}),a(2:)))
  a(1:${N}) = ieor(b,ishft(b,-3))
  step = a(seven)
end function

== banded-product
N: 1000..4000
flavour: *O3*
--
real(dp) :: d(${N},5),x(${N}+4),y(${N})
contains
subroutine setup
  call random_number(d)
  call random_number(x)
end subroutine
integer(i8) function step()
  y = d(:,1)*x(1:${N})+d(:,2)*x(2:${N}+1)+d(:,3)*x(3:${N}+2)+d(:,4)*x(4:${N}+3)+d(:,5)*x(5:)
  step = bits(y(seven))
end function

== flux-limiter
N: 1000..4000
flavour: *O3*
--
real :: q(${N}+2),s(${N})
contains
subroutine setup
  call random_number(q)
end subroutine
integer(i8) function step()
  integer :: i
  real :: a,b
  do i=1,${N}
    a = q(i+1)-q(i)
    b = q(i+2)-q(i+1)
    s(i) = (sign(0.5,a)+sign(0.5,b))*min(abs(a),abs(b))
  end do
  step = int(s(seven))
end function

== rank-one-update
M: 40..90
flavour: *O3*
--
real(dp) :: a(${M},${M}),x(${M}),y(${M})
contains
subroutine setup
  call random_number(x)
  call random_number(y)
end subroutine
integer(i8) function step()
  integer :: j
  do concurrent (j=1:${M})
    a(:,j) = 0.5d0*a(:,j)+x*y(j)
  end do
  step = bits(a(seven,1))
end function

== parallel-polynomial
N: 1000..4000
flavour: *O3*
flags: -fopenmp
threads: 2
env: OMP_NUM_THREADS=2
--
real(dp) :: x(256,${N}/10)
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: j, k
  !$omp parallel do
  do j=1,size(x,2)
    do k=1,40
      x(:,j) = 3.7d0*x(:,j)*(1-x(:,j))
    end do
  end do
  step = bits(x(seven,1))
end function
