== periodic-neighbour-by-mod
N: 1000..5000
also: scalar-loop
--
real(dp) :: u(${N}),v(${N})
contains
subroutine setup
  call random_number(u)
end subroutine
integer(i8) function step()
  integer :: i
  integer :: n,k
  n = ${N}+zero
  do i=1,n
@slow
    k = mod(i,n)+1
    v(i) = u(k)-u(mod(i+n-2,n)+1)
@fast
    v(i) = u(merge(1,i+1,i==n))-u(merge(n,i-1,i==1))
@end
  end do
  step = bits(v(seven))
end function

== spacing-in-stencil
also: scalar-loop
M: 40..80
--
real(dp) :: u(${M},${M}),v(${M},${M}),dx,dy
contains
subroutine setup
  call random_number(u)
  call random_number(dx)
  call random_number(dy)
end subroutine
integer(i8) function step()
  integer :: i, j
  do j=2,${M}-1
    do i=2,${M}-1
      v(i,j) = (u(i+1,j)-u(i-1,j))<<</dx/2:::*(0.5d0/dx)>>>+(u(i,j+1)-u(i,j-1))<<</dy/3:::*(1/dy/3)>>>
    end do
  end do
  step = bits(v(seven,2))
end function

== primitive-variables
N: 1000..5000
also: scalar-loop
--
real(dp) :: rho(${N}),m(${N},4),q(${N},4)
contains
subroutine setup
  call random_number(rho)
  call random_number(m)
  rho = rho+1
end subroutine
integer(i8) function step()
  integer :: i
  real(dp) :: r
  do i=1,${N}
@slow
    q(i,:) = m(i,:)/rho(i)
@fast
    r = 1/rho(i)
    q(i,:) = m(i,:)*r
@end
  end do
  step = bits(q(seven,2))
end function

== array-over-its-norm
N: 1000..5000
also: scalar-loop
F: sp | dp
flavour: *O3*
--
real(${F}) :: x(${N}),y(${N}),s
contains
subroutine setup
  call random_number(x)
  s = sum(x)
end subroutine
integer(i8) function step()
  y = x<<</s:::*(1/s)>>>
  step = int(y(seven))
end function

== tridiagonal-factor-reused
N: 1000..5000
also: dependency-chain
--
real(dp) :: d(${N}),rd(${N}),x(${N}),b(${N})
contains
subroutine setup
  call random_number(d)
  call random_number(b)
  d = d+2
  rd = 1/d
end subroutine
integer(i8) function step()
  integer :: i
  do i=2,${N}
    x(i) = (b(i)-x(i-1))<<</d(i):::*rd(i)>>>
  end do
  step = bits(x(${N}))
end function

== congruential-generator
N: 1000..5000
also: dependency-chain
--
integer(i8) :: s,m
contains
subroutine setup
  s = 1
  m = 2147483640+seven
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
    s = <<<mod(16807*s,m):::iand(16807*s,2147483647_i8)+ishft(16807*s,-31)>>>
    ${WORK(i)}
  end do
  step = s
end function

== complex-quotient
N: 1000..5000
also: scalar-loop
--
complex(dp) :: z(${N}),w(${N}),c
contains
subroutine setup
  z = cmplx(1,seven,dp)
  c = z(1)+1
end subroutine
integer(i8) function step()
  w = z<<</c:::*(1/c)>>>
  step = bits(real(w(seven)))
end function

== cell-index-of-particle
N: 1000..5000
also: scalar-loop
--
real(dp) :: x(${N}),h
integer :: cell(${N})
contains
subroutine setup
  call random_number(x)
  h = 0.01d0*seven
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
    cell(i) = int(x(i)<<</h:::*(1/h)>>>)+1
  end do
  step = cell(seven)
end function

== halves-and-quarters
N: 1000..5000
also: scalar-loop
--
real(dp) :: x(${N}),y(${N})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  y = x/2+y/4
  step = bits(y(seven))
end function

== lennard-jones-quotients
N: 1000..5000
also: scalar-loop
--
real(dp) :: r(${N}),f(${N})
contains
subroutine setup
  call random_number(r)
  r = r+1
end subroutine
integer(i8) function step()
  integer :: i
  real(dp) :: q
  do i=1,${N}
@slow
    f(i) = 48/r(i)**7-24/r(i)**4+1/r(i)
@fast
    q = 1/r(i)
    f(i) = q*(1+q**3*(48*q**3-24))
@end
  end do
  step = bits(f(seven))
end function

== indices-from-counter
N: 1000..5000
also: scalar-loop
--
integer :: o(${N})
contains
subroutine setup
  continue
end subroutine
integer(i8) function step()
  integer :: k
  integer :: w,x,y
  w = seven*9
  x = 0
  y = 0
  do k=1,${N}
@slow
    x = mod(k,w)
    y = k/w
@fast
    x = x+1
    if (x==w) then
      x = 0
      y = y+1
    end if
@end
    o(k) = x*y
  end do
  step = o(${N}-zero)
end function

== pivot-row-scaled
also: scalar-loop
M: 40..80
--
real(dp) :: a(${M},${M}),b(${M},${M})
contains
subroutine setup
  call random_number(a)
  a = a+1
end subroutine
integer(i8) function step()
  integer :: j
  do j=1,${M}
    b(:,j) = a(:,j)<<</a(j,j):::*(1/a(j,j))>>>
  end do
  step = bits(b(seven,2))
end function

== harmonic-mean-of-faces
N: 1000..5000
also: scalar-loop
--
real(dp) :: k(${N}+1),f(${N})
contains
subroutine setup
  call random_number(k)
  k = k+1
end subroutine
integer(i8) function step()
  f = <<<2/(1/k(:${N})+1/k(2:)):::2*k(:${N})*k(2:)/(k(:${N})+k(2:))>>>
  step = bits(f(seven))
end function
