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

== shallow-water-fluxes
N: 1000..4000
flavour: *O3*
--
real :: h(${N}+1),u(${N}+1),f(${N})
contains
subroutine setup
  call random_number(h)
  call random_number(u)
end subroutine
integer(i8) function step()
  f = 0.5*(h(:${N})*u(:${N})**2+h(2:)*u(2:)**2)+2.45*(h(:${N})**2+h(2:)**2)-0.3*(u(2:)-u(:${N}))
  step = int(f(seven))
end function

== electric-field-update
M: 40..90
flavour: *O3*
--
real :: e(${M},${M}),hx(${M},${M}),hy(${M},${M})
contains
subroutine setup
  call random_number(hx)
  call random_number(hy)
end subroutine
integer(i8) function step()
  e(2:,2:) = 0.5*e(2:,2:)+hy(2:,2:)-hy(:${M}-1,2:)-hx(2:,2:)+hx(2:,:${M}-1)
  step = int(e(seven,2))
end function

== verlet-components-apart
N: 1000..4000
flavour: *O3*
--
real(dp) :: x(${N},3),v(${N},3)
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  v = v-0.01d0*x
  x = x+0.01d0*v
  step = bits(x(seven,1))
end function

== polynomial-equation-of-state
N: 1000..4000
flavour: *O3*
--
real(dp) :: t(${N}),s(${N}),rho(${N})
contains
subroutine setup
  call random_number(t)
  call random_number(s)
end subroutine
integer(i8) function step()
  rho = 999+t*(0.06d0-t*(0.009d0-t*1d-4))+s*(0.8d0-t*(0.004d0-t*7d-5))+5d-4*s*s
  step = bits(rho(seven))
end function

== many-small-determinants
N: 1000..4000
flavour: *O3*
--
real(dp) :: a(${N},3,3),d(${N})
contains
subroutine setup
  call random_number(a)
end subroutine
integer(i8) function step()
  d = a(:,1,1)*(a(:,2,2)*a(:,3,3)-a(:,2,3)*a(:,3,2))-a(:,1,2)*(a(:,2,1)*a(:,3,3)-a(:,2,3)*a(:,3,1))+a(:,1,3)*(a(:,2,1)*a(:,3,2)-a(:,2,2)*a(:,3,1))
  step = bits(d(seven))
end function

== counting-below-limits
N: 1000..4000
flavour: *O3*
--
real :: x(${N})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: k
  step = 0
  do k=1,8
    step = step+count(x<0.1*k)
  end do
end function

== random-numbers-in-bulk
N: 1000..4000
flavour: *O3*
--
real(dp) :: x(${N})
contains
subroutine setup
  continue
end subroutine
integer(i8) function step()
  call random_number(x)
  step = bits(x(seven))
end function

== pascal-rows
N: 1000..4000
flavour: *O3*
--
integer :: a(${N}),b(${N})
contains
subroutine setup
  a = seven
end subroutine
integer(i8) function step()
  b(2:) = iand(a(2:)+a(:${N}-1),65535)
  a(2:) = iand(b(2:)+b(:${N}-1)+1,65535)
  step = a(seven)
end function
