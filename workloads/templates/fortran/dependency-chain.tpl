== intrinsic-sum
N: 2000..8000
F: sp | dp
also: scalar-loop
flags: <<<:::-ffast-math>>>
flavour: *O3*
--
real(${F}) :: x(${N})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  step = int(sum(x))
end function

== dot-product-in-solver
N: 2000..8000
also: scalar-loop
--
real(dp) :: p(4*${N}),q(4*${N})
contains
subroutine setup
  call random_number(p)
  call random_number(q)
end subroutine
integer(i8) function step()
  integer :: i
  real(dp) :: s(4)
  s = 0
@slow
  s(1) = dot_product(p,q)
@fast
  do i=1,4*${N},4
    s = s+p(i:i+3)*q(i:i+3)
  end do
@end
  step = bits(sum(s))
end function

== pi-by-quadrature
N: 2000..8000
also: scalar-loop
--
contains
subroutine setup
  continue
end subroutine
integer(i8) function step()
  integer :: i
  real(dp) :: s(4),h
  h = 1d0/(4*${N}+zero)
  s = 0
@slow
  do i=1,4*${N}
    s(1) = s(1)+(i*h)**2
  end do
@fast
  do i=1,4*${N},4
    s = s+((i+[0d0,1d0,2d0,3d0])*h)**2
  end do
@end
  step = bits(sum(s))
end function

== recurrence-per-system
F: sp | dp
also: scalar-loop
M: 200..900
--
real(${F}) :: x(8,${M}),c(8,${M})
contains
subroutine setup
  call random_number(c)
  c = c/2
  x = 1
end subroutine
integer(i8) function step()
  integer :: i, k
@slow
  do k=1,8
    do i=2,${M}
@fast
  do i=2,${M}
    do k=1,8
@end
      x(k,i) = 1-c(k,i)*x(k,i-1)
    end do
  end do
  step = int(9*x(seven,${M}))
end function

== chebyshev-point-by-point
also: scalar-loop
M: 100..300
--
real(dp) :: c(${M}),x(16),y(16)
contains
subroutine setup
  call random_number(c)
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: i, k
  y = 0
@slow
  do i=1,16
    do k=1,${M}
@fast
  do k=1,${M}
    do i=1,16
@end
      y(i) = y(i)*x(i)+c(k)
    end do
  end do
  step = bits(sum(y))
end function

== oscillators-one-by-one
N: 2000..8000
also: scalar-loop
--
real(dp) :: q(8),p(8)
contains
subroutine setup
  call random_number(q)
end subroutine
integer(i8) function step()
  integer :: k, t
@slow
  do k=1,8
    do t=1,${N}
@fast
  do t=1,${N}
    do k=1,8
@end
      p(k) = p(k)-0.01d0*q(k)
      q(k) = q(k)+0.01d0*p(k)
    end do
  end do
  step = bits(q(seven))
end function

== residual-norm-simd
N: 2000..8000
F: sp | dp
also: scalar-loop
flags: -fopenmp-simd
--
real(${F}) :: r(${N})
contains
subroutine setup
  call random_number(r)
end subroutine
integer(i8) function step()
  integer :: i
  real(${F}) :: s
  s = 0
  <<<:::!$omp simd reduction(+:s)>>>
  do i=1,${N}
    s = s+r(i)**2
  end do
  step = int(s)
end function

== histogram-of-sorted-radii
N: 2000..8000
--
integer :: bin(4*${N})
real(dp) :: g(4,4)
contains
subroutine setup
  integer :: i
  do i=1,4*${N}
    bin(i) = 1+(i-1)/${N}
  end do
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,4*${N}
    g(<<<1:::1+iand(i,3)>>>,bin(i)) = g(<<<1:::1+iand(i,3)>>>,bin(i))+2
    ${WORK(i)}
  end do
  step = bits(g(1,2))
end function

== many-short-sums
N: 2000..8000
F: sp | dp
also: scalar-loop
--
real(${F}) :: a(4,${N}),s(${N})
contains
subroutine setup
  call random_number(a)
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,${N}
    s(i) = sum(a(:,i))
  end do
  step = int(s(seven))
end function

== trapezoid-over-table
N: 2000..8000
also: scalar-loop
--
real(dp) :: y(2*${N}+2)
contains
subroutine setup
  call random_number(y)
end subroutine
integer(i8) function step()
  integer :: i
  real(dp) :: s,t
  s = 0
  t = 0
  do i=1,2*${N},2
    s = s+0.5d0*(y(i)+y(i+1))
    <<<s=s:::t=t>>>+0.5d0*(y(i+1)+y(i+2))
  end do
  step = bits(s+t)
end function

== matrix-vector-by-dots
also: scalar-loop
M: 100..180
--
real(dp) :: a(${M},${M}),x(${M}),y(${M})
contains
subroutine setup
  call random_number(a)
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: j
@slow
  do j=1,${M}
    y(j) = dot_product(a(:,j),x)
  end do
@fast
  y = 0
  do j=1,${M}
    y = y+a(:,j)*x(j)
  end do
@end
  step = bits(y(seven))
end function

== over-relaxation-in-order
also: scalar-loop
M: 50..90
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
      <<<u:::v>>>(i,j)=0.25d0*(u(i-1,j)+u(i+1,j)+u(i,j-1)+u(i,j+1))
    end do
  end do
  step = bits(u(seven,2)+v(seven,2))
end function

== product-intrinsic
N: 2000..8000
also: scalar-loop
flags: <<<:::-ffast-math>>>
flavour: *O3*
--
real(dp) :: x(${N})
contains
subroutine setup
  call random_number(x)
  x = 1+x*1d-5
end subroutine
integer(i8) function step()
  step = bits(product(x))
end function
