== real-exponent
N: 1000..5000
also: scalar-loop
E: 3 | 4 | 5
--
real(dp) :: x(${N}),y(${N})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  y = x**<<<${E}.0d0:::${E}>>>+1
  step = bits(y(seven))
end function

== three-halves-power
N: 1000..5000
also: division, scalar-loop
--
real(dp) :: r2(${N}),f(${N})
contains
subroutine setup
  call random_number(r2)
  r2 = r2+1
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
    f(i) = <<<r2(i)**(-1.5d0):::1/(r2(i)*sqrt(r2(i)))>>>
    ${WORK(i)}
  end do
  step = bits(f(seven))
end function

== alternating-sign-by-power
N: 1000..5000
also: dependency-chain
--
real(dp) :: c(${N})
contains
subroutine setup
  call random_number(c)
end subroutine
integer(i8) function step()
  integer :: i
  real(dp) :: s,m
  m = zero-1
  s = 0
  do i=1,${N}
    s = s+c(i)*<<<m**real(i,dp):::(1-2*iand(i,1))>>>
  end do
  step = bits(s)
end function

== forcing-on-a-grid
also: scalar-loop
M: 40..90
--
real(dp) :: f(${M},${M}),sx(${M}),x(${M})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: i, j
  <<<:::sx=sin(3*x)>>>
  do j=1,${M}
    do i=1,${M}
      f(i,j) = <<<sin(3*x(i))*sin(3*x(j)):::sx(i)*sx(j)>>>
    end do
  end do
  step = bits(f(seven,2))
end function

== arrhenius-rates
N: 1000..5000
also: scalar-loop
--
real(dp) :: t(${N}),k(${N})
contains
subroutine setup
  call random_number(t)
  t = 300+t
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
    k(i) = <<<exp(-900/t(i))*exp(-0.001d0*t(i))*10d0**(t(i)*1d-3):::exp(-900/t(i)+0.0013026d0*t(i))>>>
  end do
  step = bits(k(seven))
end function

== complex-phase-each-point
N: 1000..5000
also: dependency-chain
--
complex(dp) :: z(${N})
contains
subroutine setup
  continue
end subroutine
integer(i8) function step()
  integer :: i
  complex(dp) :: w,p
  w = exp(cmplx(0,0.01d0*seven,dp))
  p = 1
  do i=1,${N}
@slow
    z(i) = exp(cmplx(0,0.07d0*i,dp))
@fast
    p = p*w
    z(i) = p
@end
  end do
  step = bits(real(z(seven)))
end function

== complex-abs-squared
N: 1000..5000
also: scalar-loop
--
complex(dp) :: psi(${N})
real(dp) :: rho(${N})
contains
subroutine setup
  call random_number(rho)
  psi = cmplx(rho,1-rho,dp)
end subroutine
integer(i8) function step()
  rho = <<<abs(psi)**2:::real(psi)**2+aimag(psi)**2>>>
  step = bits(rho(seven))
end function

== periodic-box-by-modulo
N: 1000..5000
also: scalar-loop
--
real(dp) :: x(${N}),y(${N})
contains
subroutine setup
  call random_number(x)
  x = x*90
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
    y(i) = <<<modulo(x(i),7d0):::x(i)-7*int(x(i)*(1/7d0))>>>
    ${WORK(i)}
  end do
  step = bits(y(seven))
end function

== boltzmann-factor-per-flip
N: 1000..5000
also: scalar-loop
--
integer :: de(${N})
real(dp) :: p(${N}),table(8)
contains
subroutine setup
  integer :: i
  do i=1,${N}
    de(i) = pick(8)
  end do
  table = exp(-0.4d0*[(i,i=1,8)])
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
    p(i) = <<<exp(-0.4d0*de(i)):::table(de(i))>>>
    ${WORK(i)}
  end do
  step = bits(p(seven))
end function

== minimum-image-by-anint
N: 1000..5000
also: scalar-loop
--
real(dp) :: d(${N}),e(${N})
contains
subroutine setup
  call random_number(d)
  d = 3*d-1.5d0
end subroutine
integer(i8) function step()
  e = d-<<<anint(d):::int(d+sign(0.5d0,d))>>>
  step = bits(e(seven))
end function

== integer-powers
N: 1000..5000
also: scalar-loop
--
real(dp) :: x(${N}),y(${N})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  y = x**2-3*x**3+x**6
  step = bits(y(seven))
end function

== pi-from-atan-each-time
N: 1000..5000
also: scalar-loop
--
real(dp) :: x(${N}),y(${N}),one
contains
subroutine setup
  call random_number(x)
  one = seven/7
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
    y(i) = x(i)*<<<atan(one+0*x(i))*4:::3.14159265d0>>>
  end do
  step = bits(y(seven))
end function

== adiabatic-law-twice
N: 1000..5000
also: scalar-loop
--
real(dp) :: rho(${N}),p(${N}),c(${N})
contains
subroutine setup
  call random_number(rho)
  rho = rho+1
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
    p(i) = rho(i)**1.4d0
    c(i) = <<<rho(i)**0.4d0+rho(i)**2.4d0:::p(i)/rho(i)+p(i)*rho(i)>>>
  end do
  step = bits(p(seven)+c(seven))
end function

== cosine-series
N: 1000..5000
also: dependency-chain, scalar-loop
--
real(dp) :: c(${N})
contains
subroutine setup
  call random_number(c)
end subroutine
integer(i8) function step()
  integer :: k
  real(dp) :: s,a,b,t
  s = 0
  a = 1
  b = cos(0.01d0*seven)
  do k=1,${N}
@slow
    s = s+c(k)*cos(k*0.07d0)
@fast
    s = s+c(k)*b
    t = 1.9951d0*b-a
    a = b
    b = t
@end
  end do
  step = bits(s)
end function

== variable-integer-power
N: 1000..5000
also: scalar-loop, call-overhead
--
real(dp) :: x(${N}),y(${N})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: i, k
  do i=1,${N}
    y(i) = 0
    do k=0,seven
      y(i) = <<<y(i)+x(i)**k:::y(i)*x(i)+1>>>
    end do
  end do
  step = bits(y(seven))
end function

== saturation-pressure-table
N: 1000..5000
also: scalar-loop
--
real :: t(${N}),e(${N}),table(0:101)
contains
subroutine setup
  integer :: i
  call random_number(t)
  table = exp([(i,i=0,101)]*0.01)
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
    e(i) = <<<6.1*exp(17.6*t(i)/(t(i)+243)):::table(int(100*t(i)))>>>
    ${WORK(i)}
  end do
  step = int(e(seven))
end function

== quarter-power
N: 1000..5000
also: scalar-loop
--
real(dp) :: x(${N}),y(${N})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  y = <<<x**0.25d0:::sqrt(sqrt(x))>>>
  step = bits(y(seven))
end function

== error-function-screening
N: 1000..5000
also: scalar-loop
--
real(dp) :: r(${N}),f(${N})
contains
subroutine setup
  call random_number(r)
end subroutine
integer(i8) function step()
  f = <<<erfc(r):::1-r*(1.128d0-r*r*(0.376d0-0.09d0*r*r))>>>
  step = bits(f(seven))
end function
